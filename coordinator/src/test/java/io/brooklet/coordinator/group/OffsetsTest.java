package io.brooklet.coordinator.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.coordinator.group.TestGroup.Client;
import io.brooklet.coordinator.membership.AllTopicPermissions;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetDeleteRequest;
import io.brooklet.wire.api.OffsetDeleteRequest.OffsetDeleteRequestPartition;
import io.brooklet.wire.api.OffsetDeleteRequest.OffsetDeleteRequestTopic;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "late appends: {0}")
@ValueSource(booleans = {false, true})
class OffsetsTest {
    private final TestGroup group;
    private final Client member;
    private final Client outsider;

    OffsetsTest(boolean lateAppends) {
        group = new TestGroup(lateAppends);
        member = group.new Client("member", null);
        outsider = group.new Client("outsider", null);
    }

    @Test
    void theNewestCommitSurvivesARestart() {
        assertThat(group.committedOffset()).isEqualTo(-1);
        outsider.commit(9);
        outsider.commit(4);

        group.restart();

        assertThat(group.committedOffset()).isEqualTo(4);
    }

    @Test
    void aMemberCommitsWhileARebalanceIsPreparedButNotWhileItIsCompleted() {
        group.stabilize(member);
        assertThat(outsider.commit(1)).isEqualTo(ErrorCode.UNKNOWN_MEMBER_ID);

        outsider.join();
        assertThat(member.commit(2)).isEqualTo(ErrorCode.NONE);
        member.join();

        assertThat(member.commit(3)).isEqualTo(ErrorCode.REBALANCE_IN_PROGRESS);
        assertThat(group.committedOffset()).isEqualTo(2);
    }

    @Test
    void oversizedMetadataIsRefusedAndChangesNothing() {
        outsider.commit(1);

        assertThat(group.now(outsider.commit(2, "eleven long"))).isEqualTo(ErrorCode.OFFSET_METADATA_TOO_LARGE);
        assertThat(group.committedOffset()).isOne();
    }

    @Test
    void aCommitThatFailsIsNeverRead() {
        outsider.commit(1);
        group.log.holdAppends();
        group.commitsWhenIdle = false;
        var commit = outsider.commit(2, "");

        group.log.failAll(ErrorCode.NOT_LEADER_OR_FOLLOWER);

        assertThat(group.now(commit)).isEqualTo(ErrorCode.NOT_COORDINATOR);
        assertThat(group.committedOffset()).isOne();
    }

    @Test
    void aTopicThatWasReplacedWhileTheShardWasDownLosesItsOffsets() {
        outsider.commit(7);
        group.topics.remove("orders");
        group.topics.put("orders", 2);

        group.restart();

        assertThat(group.committedOffset()).isEqualTo(-1);
        assertThat(group.log.committed().get(1).value()).isNull();
    }

    @Test
    void offsetsAndGroupsCanBeDeletedOnlyOnceNobodyUsesThem() {
        group.stabilize(member);
        member.commit(5);
        assertThat(deleteOffset()).isEqualTo(ErrorCode.GROUP_SUBSCRIBED_TO_TOPIC);
        assertThat(group.now(group.coordinator.delete(TestGroup.ID))).isEqualTo(ErrorCode.NON_EMPTY_GROUP);

        member.leave();
        assertThat(deleteOffset()).isEqualTo(ErrorCode.NONE);
        assertThat(group.committedOffset()).isEqualTo(-1);
        outsider.commit(6);
        assertThat(group.now(group.coordinator.delete(TestGroup.ID))).isEqualTo(ErrorCode.NONE);

        group.restart();
        assertThat(group.now(group.coordinator.list()).groups()).isEmpty();
        assertThat(group.committedOffset()).isEqualTo(-1);
    }

    @Test
    void anOffsetWithoutAGroupExpiresAfterItsCommitAndTakesTheGroupWithIt() {
        outsider.commit(1);
        group.advance(TestGroup.RETENTION_MS - 1);
        assertThat(group.committedOffset()).isOne();

        group.advance(1);
        group.restart();

        assertThat(group.committedOffset()).isEqualTo(-1);
        assertThat(group.describe().groupState()).isEqualTo("Dead");
    }

    @Test
    void aLiveGroupKeepsItsOffsetsWhichExpireOnlyAfterItHasBeenEmptyForTheRetentionTime() {
        group.stabilize(member);
        member.commit(1);
        for (int elapsedMs = 0; elapsedMs < 2 * TestGroup.RETENTION_MS; elapsedMs += 5_000) {
            group.advance(5_000);
            member.heartbeat();
        }
        member.leave();

        group.advance(TestGroup.RETENTION_MS - 1);
        assertThat(group.committedOffset()).isOne();
        group.advance(1);
        assertThat(group.committedOffset()).isEqualTo(-1);
    }

    @Test
    void aCommitThatWouldMakeAHugeBatchIsRefusedWhole() {
        var partition = OffsetCommitRequest.OffsetCommitRequestPartition.DEFAULT;
        var topic = new OffsetCommitRequest.OffsetCommitRequestTopic(
                "orders", Uuid.ZERO, Collections.nCopies(20, partition));

        var reply = group.now(group.coordinator.commitOffsets(
                OffsetCommitRequest.DEFAULT.withGroupId(TestGroup.ID).withTopics(List.of(topic)),
                CommitContext.plain(true, new AllTopicPermissions())));

        assertThat(reply.topics().get(0).partitions())
                .hasSize(20)
                .allMatch(each -> each.errorCode() == ErrorCode.INVALID_COMMIT_OFFSET_SIZE);
        assertThat(group.log.committed()).isEmpty();
    }

    private ErrorCode deleteOffset() {
        var topic = new OffsetDeleteRequestTopic("orders", List.of(new OffsetDeleteRequestPartition(0)));
        return group.now(group.coordinator.deleteOffsets(new OffsetDeleteRequest(TestGroup.ID, List.of(topic))))
                .topics()
                .get(0)
                .partitions()
                .get(0)
                .errorCode();
    }
}
