package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawGroup.Committed;
import io.brooklet.compat.fixture.Topic;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The broker's own offset retention is a minute at least, so these use the time that OffsetCommit 2 to 4 can carry. */
class OffsetExpiryIT extends CleaningScenario {
    private static final long BROKERS_RETENTION = -1;

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4})
    void eachOffsetExpiresAfterTheTimeThatItsCommitGave(int version) {
        Topic topic = topics.create(3);
        var group = newGroup();
        commit(group, version, group.commitRequest(topic, 0, 10, "").setRetentionTimeMs(BROKERS_RETENTION));
        commit(group, version, group.commitRequest(topic, 1, 11, "").setRetentionTimeMs(3_600_000));
        commit(group, version, group.commitRequest(topic, 2, 12, "").setRetentionTimeMs(1));

        awaitExpiry(group, topic, 2);

        assertThat(group.allCommitted(9)).extracting(Committed::offset).containsExactlyInAnyOrder(10L, 11L);
    }

    @Test
    void anEmptyGroupGoesWithItsLastOffset() {
        Topic topic = topics.create(1);
        var group = newGroup();

        commit(group, 2, group.commitRequest(topic, 0, 1, "").setRetentionTimeMs(1));

        awaitExpiry(group, topic, 0);
        eventually().untilAsserted(() -> assertError(group.describe().errorCode(), Errors.GROUP_ID_NOT_FOUND));
    }

    @Test
    void aLiveGroupKeepsTheOffsetsOfItsSubscriptionUntilItEmpties() {
        var subscribed = newPartition();
        Topic other = topics.create(1);
        subscribed.append(Batches.of("a"));
        var group = newGroup();
        var consumer = clients.consumer(Map.of("group.id", group.id()));
        consumer.subscribe(List.of(subscribed.topic().name()));
        Clients.read(consumer, 1);
        for (Topic topic : List.of(subscribed.topic(), other)) {
            commit(
                    group,
                    2,
                    group.commitRequest(topic, 0, 1, "")
                            .setMemberId(consumer.groupMetadata().memberId())
                            .setGenerationIdOrMemberEpoch(
                                    consumer.groupMetadata().generationId())
                            .setRetentionTimeMs(1));
        }

        awaitExpiry(group, other, 0);
        assertThat(group.committed(subscribed.topic(), 0).offset()).isEqualTo(1);

        consumer.unsubscribe();
        awaitExpiry(group, subscribed.topic(), 0);
    }

    private static void commit(RawGroup group, int version, OffsetCommitRequestData request) {
        assertThat(group.commit(version, request)).isEqualTo(Errors.NONE);
    }

    private static void awaitExpiry(RawGroup group, Topic topic, int partition) {
        eventually()
                .untilAsserted(
                        () -> assertThat(group.committed(topic, partition)).isEqualTo(Committed.nothing(partition)));
    }
}
