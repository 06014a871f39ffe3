package io.brooklet.compat;

import static io.brooklet.compat.fixture.Acknowledgement.ACCEPT;
import static io.brooklet.compat.fixture.Acknowledgement.GAP;
import static io.brooklet.compat.fixture.Acknowledgement.RELEASE;
import static io.brooklet.compat.fixture.Acknowledgement.RENEW;
import static io.brooklet.compat.fixture.Acknowledgement.accept;
import static io.brooklet.compat.fixture.Acknowledgement.reject;
import static io.brooklet.compat.fixture.Acknowledgement.release;
import static io.brooklet.compat.fixture.DeadLetter.COPY_RECORD;
import static io.brooklet.compat.fixture.DeadLetter.OPT_IN;
import static io.brooklet.compat.fixture.DeadLetter.TOPIC_NAME;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Acknowledgement;
import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.DeadLetter;
import io.brooklet.compat.fixture.RawConfigs;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.ShareSession;
import io.brooklet.compat.fixture.Topic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.Test;

/** What a share group writes to its dead-letter topic, and when. */
class DeadLettersIT extends ShareScenario {
    private static final String LIMIT = "share.delivery.count.limit";

    @Test
    void onlyARejectedRecordIsWrittenAndItsHeadersSayWhereItCameFrom() {
        var letters = deadLetterTopic(1, Map.of());
        var log = queue(sharedLog(10));
        var session = holding(log);

        session.acknowledge(Acknowledgement.of(0, 3, ACCEPT, GAP, RELEASE, RENEW));
        session.acknowledge(reject(4, 4));

        assertThat(DeadLetter.await(letters, 1)).singleElement().satisfies(letter -> {
            assertThat(letter.headers())
                    .containsExactly(
                            entry("__dlq.errors.topic", log.topic().name()),
                            entry("__dlq.errors.partition", "0"),
                            entry("__dlq.errors.offset", "4"),
                            entry("__dlq.errors.group", group.id()),
                            entry("__dlq.errors.delivery.count", "1"),
                            entry("__dlq.errors.message", letter.cause()));
            assertThat(letter.cause()).containsIgnoringCase("reject");
            assertThat(letter.key()).isNull();
            assertThat(letter.value()).isNull();
        });
        group.awaitLag(log, 7);
    }

    @Test
    void aCopyHasTheKeyAndValueButNotTheHeadersOrTimeOfTheOriginal() {
        var letters = deadLetterTopic(1, Map.of(), set(COPY_RECORD, "true"));

        holding(queue(sharedLog(5, 5, 5, 5))).acknowledge(reject(4, 5), reject(17, 17));

        assertThat(DeadLetter.await(letters, 3))
                .allSatisfy(letter -> {
                    assertThat(letter.headers()).hasSize(6).doesNotContainKey("origin");
                    assertThat(letter.timestampMs()).isGreaterThan(Batches.T0);
                })
                .extracting(DeadLetter::sourceOffset, DeadLetter::key, DeadLetter::value)
                .containsExactly(tuple(4L, "k4", "v4"), tuple(5L, "k5", "v5"), tuple(17L, "k17", "v17"));
    }

    @Test
    void aRecordIsCopiedOutOfACompressedBatchUnlessItIsTooLargeForTheTopic() {
        var letters = deadLetterTopic(1, Map.of("max.message.bytes", "2000"), set(COPY_RECORD, "true"));
        var log = queue(newPartition());
        log.append(Batches.of(CompressionType.GZIP, "first", "second"));
        log.append(Batches.withValueOf(4000));
        var session = holding(log);

        session.acknowledge(reject(1, 1));
        session.acknowledge(reject(2, 2));

        assertThat(DeadLetter.await(letters, 2))
                .extracting(DeadLetter::sourceOffset, DeadLetter::value)
                .containsExactly(tuple(1L, "second"), tuple(2L, null));
    }

    @Test
    void aRecordWhoseLastDeliveryEndsInAReleaseOrWithItsSessionIsWrittenWithAnotherCause() {
        var letters = deadLetterTopic(1, Map.of(), set(LIMIT, "2"));
        var log = queue(sharedLog(10));
        var session = onLastDelivery(log);

        session.acknowledge(reject(0, 0), release(1, 1), accept(3, 9));
        session.close();

        var written = DeadLetter.await(letters, 3);
        assertThat(written)
                .extracting(DeadLetter::sourceOffset, DeadLetter::deliveryCount)
                .containsExactly(tuple(0L, 2), tuple(1L, 2), tuple(2L, 2));
        assertThat(written.get(1).cause())
                .isEqualTo(written.get(2).cause())
                .isNotEqualTo(written.get(0).cause());
        group.awaitLag(log, 0);
    }

    @Test
    void aRecordWhoseLastLockExpiresIsWrittenThoughNobodyFetches() {
        var letters = deadLetterTopic(1, Map.of(), set(LIMIT, "2"));
        var log = queue(sharedLog(10));
        var session = holding(log);
        session.acknowledge(accept(0, 7), release(8, 9));
        group.configure(set("share.record.lock.duration.ms", "1000"));

        assertThat(session.acquire()).isEqualTo("8-9x2");

        assertThat(DeadLetter.await(letters, 2))
                .extracting(DeadLetter::sourceOffset, DeadLetter::deliveryCount)
                .containsExactly(tuple(8L, 2), tuple(9L, 2));
        group.awaitLag(log, 0);
    }

    @Test
    void thePartitionIsTheSourcesModuloTheNumberOfPartitions() {
        var letters = deadLetterTopic(2, Map.of());
        Topic source = sharedTopic(3, 1);

        for (int index = 0; index < 3; index++) {
            holding(queue(new RawPartition(wire, source, index))).acknowledge(reject(0, 0));
        }

        assertThat(sourcePartitions(letters, 2)).containsExactlyInAnyOrder("0", "2");
        assertThat(sourcePartitions(letters.sibling(1), 1)).containsExactly("1");
    }

    /** Creates a topic, makes it the group's along with these changes, and returns its first partition. */
    private RawPartition deadLetterTopic(int partitions, Map<String, String> settings, RawConfigs.Change... changes) {
        String name = unique("dlq.topic");
        group.settings()
                .change(Stream.concat(Stream.of(set(TOPIC_NAME, name)), Stream.of(changes))
                        .toArray(RawConfigs.Change[]::new));
        Map<String, String> all = new HashMap<>(settings);
        all.put(OPT_IN, "true");
        // Once the topic is there, so is the earlier change.
        return new RawPartition(wire, topics.create(name, partitions, all), 0);
    }

    private ShareSession holding(RawPartition log) {
        var session = newSession(log);
        assertThat(session.acquire()).isEqualTo("0-" + (log.endOffset() - 1) + "x1");
        return session;
    }

    private ShareSession onLastDelivery(RawPartition log) {
        var session = holding(log);
        session.acknowledge(release(0, 9));
        assertThat(session.acquire()).isEqualTo("0-9x2");
        return session;
    }

    private static List<String> sourcePartitions(RawPartition letters, int count) {
        return DeadLetter.await(letters, count).stream()
                .map(letter -> letter.headers().get("__dlq.errors.partition"))
                .toList();
    }
}
