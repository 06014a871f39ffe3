package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.harness.WireClient;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

class LongPollIT extends Scenario {
    /** Longer than the raw client waits, so a reply proves that something other than the timeout ended the poll. */
    private static final int FOREVER_MS = 120_000;

    @Test
    void aFetchAtTheEndWaitsOutItsTime() {
        var partition = newPartition();
        long startNanos = System.nanoTime();

        var data = partition.fetch(12, partition.fetchRequest(0).setMaxWaitMs(300));

        assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isGreaterThan(Duration.ofMillis(280));
        assertThat(Batches.values(data)).isEmpty();
    }

    @Test
    void anAppendWakesEveryWaitingFetch() {
        var partition = newPartition();
        List<WireClient> readers = Stream.generate(() -> park(partition, partition.fetchRequest(0)))
                .limit(3)
                .toList();

        partition.append(Batches.of("news"));

        assertThat(readers).allSatisfy(reader -> {
            var data = RawPartition.only(reader.receive(FetchResponseData.class));
            assertThat(Batches.values(data)).containsExactly("news");
            assertThat(data.highWatermark()).isEqualTo(1);
        });
    }

    @Test
    void minBytesCountsAcrossPartitions() {
        var first = new RawPartition(wire, topics.create(2), 0);
        var request = first.fetchRequest(0).setMinBytes(1500);
        request.topics().get(0).partitions().add(first.sibling(1).fetchPartition(0));
        WireClient reader = park(first, request);

        first.append(Batches.withValueOf(1000));
        assertStaysParked(reader, first);
        first.sibling(1).append(Batches.withValueOf(1000));

        assertThat(reader.receive(FetchResponseData.class).responses().get(0).partitions())
                .extracting(p -> Batches.in(p).size())
                .containsExactly(1, 1);
    }

    @Test
    void tooFewBytesAreStillReturnedWhenTimeRunsOut() {
        var partition = newPartition();
        partition.append(Batches.of("little"));

        assertThat(Batches.values(partition.fetch(
                        12, partition.fetchRequest(0).setMinBytes(10_000).setMaxWaitMs(100))))
                .containsExactly("little");
    }

    @Test
    void minBytesOfZeroNeverWaits() {
        var partition = newPartition();

        assertThat(Batches.values(partition.fetch(
                        12, partition.fetchRequest(0).setMinBytes(0).setMaxWaitMs(FOREVER_MS))))
                .isEmpty();
    }

    @Test
    void anErrorInAnyPartitionEndsTheWait() {
        var first = new RawPartition(wire, topics.create(2), 0);
        var request = first.fetchRequest(0).setMaxWaitMs(FOREVER_MS);
        request.topics().get(0).partitions().add(first.sibling(1).fetchPartition(9));

        assertThat(wire.call(request, 12, FetchResponseData.class)
                        .responses()
                        .get(0)
                        .partitions())
                .extracting(p -> Errors.forCode(p.errorCode()))
                .containsExactly(Errors.NONE, Errors.OFFSET_OUT_OF_RANGE);
    }

    @Test
    void deletingTheTopicEndsTheWait() throws Exception {
        var partition = newPartition();
        WireClient reader = park(partition, partition.fetchRequest(0));

        clients.admin().deleteTopics(List.of(partition.topic().name())).all().get();

        assertThat(Errors.forCode(RawPartition.only(reader.receive(FetchResponseData.class))
                        .errorCode()))
                .isIn(Errors.UNKNOWN_TOPIC_OR_PARTITION, Errors.NOT_LEADER_OR_FOLLOWER);
    }

    @Test
    void aReaderThatLeavesWhileWaitingDoesNotDisturbAppends() {
        var partition = newPartition();
        park(partition, partition.fetchRequest(0)).close();

        partition.append(Batches.of("a"));

        assertThat(partition.values()).containsExactly("a");
    }

    private WireClient park(RawPartition partition, FetchRequestData request) {
        WireClient reader = connect();
        reader.send(request.setMaxWaitMs(FOREVER_MS), 12);
        assertStaysParked(reader, partition);
        return reader;
    }

    /** Nothing announces that a fetch is parked, so this outlasts a short poll that was sent after it. */
    private static void assertStaysParked(WireClient reader, RawPartition partition) {
        partition.fetch(12, partition.fetchRequest(partition.endOffset()).setMaxWaitMs(50));
        assertThat(reader.hasReply()).isFalse();
    }
}
