package io.brooklet.coordinator.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.coordinator.membership.AllTopicPermissions;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.OffsetCommitRequest;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the group coordinator does when the disk or the heap has no more room. */
class GroupLimitsTest {
    private final TestGroup group = new TestGroup(false);
    private final TestGroup.Client client = group.new Client("a", null);

    @Test
    void onAFullDiskOnlyTheFirstRefusedWriteReplaysTheLogAndReadsGoOn() {
        assertThat(client.commit(1)).isEqualTo(ErrorCode.NONE);
        int replaysBefore = group.log.replays();
        group.log.setFull(true);

        for (int attempt = 0; attempt < 20; attempt++) {
            assertThat(client.commit(2)).isEqualTo(ErrorCode.NOT_COORDINATOR);
            assertThat(group.now(client.join()).errorCode()).isEqualTo(ErrorCode.NOT_COORDINATOR);
            assertThat(group.committedOffset()).isOne();
        }
        assertThat(group.log.replays()).isEqualTo(replaysBefore + 1);

        group.log.setFull(false);
        assertThat(client.commit(3)).isEqualTo(ErrorCode.NONE);
        assertThat(group.committedOffset()).isEqualTo(3);
    }

    @Test
    void atTheLimitNewGroupsAreRefusedUntilOneIsDeleted() {
        group.maxGroups = 1;
        group.restart();
        assertThat(commit("other", 0)).isEqualTo(ErrorCode.NONE);

        assertThat(client.commit(1)).isEqualTo(ErrorCode.INVALID_COMMIT_OFFSET_SIZE);
        assertThat(group.now(client.join()).errorCode()).isEqualTo(ErrorCode.GROUP_MAX_SIZE_REACHED);
        assertThat(group.now(group.coordinator.requireEmptyShareGroup("queue", true))
                        .errorCode())
                .isEqualTo(ErrorCode.GROUP_MAX_SIZE_REACHED);
        assertThat(commit("other", 1)).isEqualTo(ErrorCode.NONE);

        group.now(group.coordinator.delete("other"));
        assertThat(commit("x".repeat(256), 0))
                .as("a long id counts as two")
                .isEqualTo(ErrorCode.INVALID_COMMIT_OFFSET_SIZE);
        assertThat(client.commit(1)).isEqualTo(ErrorCode.NONE);
    }

    @Test
    void aLogThatIsOverTheLimitOfOffsetsLoadsAndItsOffsetsCanStillMove() {
        assertThat(commit("other", 0)).isEqualTo(ErrorCode.NONE);
        assertThat(client.commit(1)).isEqualTo(ErrorCode.NONE);
        group.maxOffsets = 1;
        group.restart();

        assertThat(client.commit(2)).isEqualTo(ErrorCode.NONE);
        assertThat(commit("other", 1)).isEqualTo(ErrorCode.INVALID_COMMIT_OFFSET_SIZE);

        group.now(group.coordinator.delete("other"));
        group.now(group.coordinator.delete(TestGroup.ID));
        assertThat(commit("other", 1)).isEqualTo(ErrorCode.NONE);
    }

    private ErrorCode commit(String groupId, int partition) {
        var topic = new OffsetCommitRequest.OffsetCommitRequestTopic(
                "orders",
                Uuid.ZERO,
                List.of(new OffsetCommitRequest.OffsetCommitRequestPartition(partition, 1, -1, -1, "")));
        var request = new OffsetCommitRequest(groupId, -1, "", null, -1, List.of(topic));
        return group.now(group.coordinator.commitOffsets(request, CommitContext.plain(true, new AllTopicPermissions())))
                .topics()
                .get(0)
                .partitions()
                .get(0)
                .errorCode();
    }
}
