package io.brooklet.compat;

import static io.brooklet.compat.fixture.Acknowledgement.accept;
import static io.brooklet.compat.fixture.Acknowledgement.reject;
import static io.brooklet.compat.fixture.Acknowledgement.release;
import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.RawShareGroup.ASSIGN_AT_ONCE;
import static io.brooklet.compat.fixture.RawShareGroup.FROM_EARLIEST;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawShareGroup;
import io.brooklet.compat.fixture.RawShareMember;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.Versions;
import io.brooklet.compat.harness.BrokerKind;
import java.util.List;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** Describing, altering and deleting a share group's offsets, and deleting the group. */
class ShareOffsetsIT extends ShareScenario {
    private RawPartition log;

    @BeforeEach
    void findLog() {
        log = sharedLog(10);
    }

    @ParameterizedTest
    @Versions(ApiKeys.DESCRIBE_SHARE_GROUP_OFFSETS)
    void alteringCreatesAnEmptyGroupWhoseStartEveryVersionDescribes(int version) {
        var reply = group.alter(log, 3);

        assertError(reply.errorCode(), Errors.NONE);
        assertThat(reply.responses())
                .extracting("topicName", "topicId")
                .containsExactly(tuple(log.topic().name(), log.topic().id()));
        assertThat(group.describe().groupState()).isEqualTo("Empty");
        assertThat(group.offsets(version, log))
                .extracting("partitionIndex", "startOffset", "leaderEpoch", "lag")
                .containsExactly(0, 3L, 0, version == 0 ? -1L : 7L);
        assertThat(newSession(log).acquire()).isEqualTo("3-9x1");
    }

    @Test
    void theLagCountsRecordsThatAreHeldReleasedOrUnread() {
        var session = newSession(queue(log));
        assertThat(session.acquireAtMost(8)).isEqualTo("0-7x1");

        session.acknowledge(accept(0, 1));
        session.acknowledge(accept(2, 2), release(3, 3), accept(5, 5), reject(6, 6));

        group.awaitLag(log, 5);
        // Kafka stores the start as it was before the last acknowledgement.
        assertThat(group.offsets(log).startOffset()).isEqualTo(kind == BrokerKind.KAFKA ? 2 : 3);
    }

    @Test
    void withoutTopicsItDescribesEveryPartitionThatWasAssignedReadOrNot() {
        Topic topic = sharedTopic(3);
        new RawShareMember(group.configure(ASSIGN_AT_ONCE)).join(topic);

        assertThat(group.allOffsets()).singleElement().satisfies(described -> {
            assertThat(new Topic(described.topicName(), described.topicId())).isEqualTo(topic);
            assertThat(described.partitions())
                    .extracting("partitionIndex", "startOffset", "lag")
                    .containsExactlyInAnyOrder(tuple(0, -1L, -1L), tuple(1, -1L, -1L), tuple(2, -1L, -1L));
        });
    }

    @Test
    void whatIsUnknownIsDescribedAsUnsetRatherThanAsAnError() {
        assertThat(group.allOffsets()).isEmpty();
        assertUnset(log);

        queue(log);

        assertUnset(sharedLog(8));
        assertUnset(new RawPartition(wire, Topic.unknown(), 0));
    }

    @Test
    void alteringForgetsWhatWasAcknowledged() {
        var session = newSession(queue(log));
        assertThat(session.acquire()).isEqualTo("0-9x1");
        session.acknowledge(release(0, 3), accept(4, 9));
        group.awaitLag(log, 4);

        group.startAt(log, 2);

        assertThat(group.offsets(log)).extracting("startOffset", "lag").containsExactly(2L, 8L);
        // Kafka goes on from its cached position until one of its writes is refused.
        if (kind == BrokerKind.BROOKLET) {
            assertThat(newSession(log).acquire()).isEqualTo("2-9x1");
        }
    }

    @Test
    void anUnknownTopicOrPartitionCannotBeAltered() {
        for (var unknown : List.of(log.sibling(9), new RawPartition(wire, Topic.unknown(), 0))) {
            var reply = group.alter(unknown, 0);

            assertError(reply.errorCode(), Errors.NONE);
            assertError(
                    reply.responses().iterator().next().partitions().get(0).errorCode(),
                    Errors.UNKNOWN_TOPIC_OR_PARTITION);
        }
        assertThat(group.allOffsets()).isEmpty();
    }

    @Test
    void nothingIsAlteredOrDeletedWhileTheGroupHasAMember() {
        new RawShareMember(group.startAt(log, 3)).subscribe(log.topic());

        assertError(group.alter(log, 5).errorCode(), Errors.NON_EMPTY_GROUP);
        assertError(group.deleteOffsets(log.topic()).errorCode(), Errors.NON_EMPTY_GROUP);
        assertThat(group.delete()).isEqualTo(Errors.NON_EMPTY_GROUP);

        assertThat(group.offsets(log).startOffset()).isEqualTo(3);
    }

    @Test
    void deletingOffsetsNeedsAGroupThatHasThem() {
        var nameless = new RawShareGroup(wire, "");
        assertError(nameless.alter(log, 0).errorCode(), Errors.INVALID_GROUP_ID);
        assertError(nameless.deleteOffsets(log.topic()).errorCode(), Errors.INVALID_GROUP_ID);
        assertError(group.deleteOffsets(log.topic()).errorCode(), Errors.GROUP_ID_NOT_FOUND);

        queue(log);

        assertThat(List.of(Topic.unknown(), sharedTopic(3)))
                .allSatisfy(topic -> assertError(
                        group.deleteOffsets(topic).responses().get(0).errorCode(), Errors.UNKNOWN_TOPIC_OR_PARTITION));
    }

    @Test
    void aTopicWhoseOffsetsWereDeletedStartsAfreshAndTheOthersAreKept() {
        var kept = sharedLog(8);
        group.configure(ASSIGN_AT_ONCE, FROM_EARLIEST).startAt(log, 6).startAt(kept, 2);

        assertThat(group.deleteOffsets(log.topic()).responses())
                .extracting("topicName", "topicId", "errorCode")
                .containsExactly(tuple(log.topic().name(), log.topic().id(), Errors.NONE.code()));

        assertThat(group.allOffsets())
                .extracting("topicName")
                .containsExactly(kept.topic().name());
        new RawShareMember(group).join(log.topic());
        assertThat(newSession(log).acquire()).isEqualTo("0-9x1");
    }

    @Test
    void deletingTheGroupDeletesItsOffsetsAndFreesItsName() {
        group.startAt(log, 6);

        assertThat(group.delete()).isEqualTo(Errors.NONE);

        assertError(group.describe().errorCode(), Errors.GROUP_ID_NOT_FOUND);
        assertUnset(log);
        assertThat(new RawGroup(wire, group.id()).commit(log.topic(), 0, 1)).isEqualTo(Errors.NONE);
    }

    @Test
    void aDeletedTopicsOffsetsGoWithIt() throws Exception {
        var doomed = queue(newPartition());
        assertThat(group.allOffsets()).hasSize(1);

        clients.admin().deleteTopics(List.of(doomed.topic().name())).all().get();

        eventually().untilAsserted(() -> assertThat(group.allOffsets()).isEmpty());
    }

    private void assertUnset(RawPartition partition) {
        assertThat(group.offsets(partition)).extracting("startOffset", "lag").containsExactly(-1L, -1L);
    }
}
