package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.OldPartition;
import io.brooklet.compat.fixture.OldWire;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.WireClient;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Test;

/** Brooklet on a segment from elsewhere, with what no client can write: old messages, gaps and markers. */
class ImportedSegmentsIT {

    @Test
    void anOldConsumerGetsPastMarkersAndWaitsBehindTheLast() throws Exception {
        try (BrokerProcess broker = Brokers.start(BrokerKind.BROOKLET, FreePorts.next(), Map.of())) {
            Topic topic;
            try (WireClient wire = broker.connect()) {
                topic = new RawTopics(wire).create("old", 1, Map.of());
            }
            broker.stop();
            plant(
                    broker.dataFolder().resolve("old-0"),
                    MemoryRecords.withRecords((byte) 1, 0L, Compression.gzip().build(), Batches.records("a", "b")),
                    marker(4),
                    marker(5),
                    MemoryRecords.withRecords(8L, Compression.NONE, Batches.records("c")),
                    marker(9));
            broker.start();

            try (WireClient wire = broker.connect();
                    WireClient producer = broker.connect()) {
                var partition = new OldPartition(new OldWire(wire), "old");
                assertThat(partition.fetch(0, 0).values()).containsExactly("a", "b", "c");
                partition.sendFetch(2, 2, 0, 1);
                assertThat(partition.receiveFetch(2).values()).containsExactly("c");
                assertThat(partition.fetch(3, 9).values()).isEmpty();

                partition.sendFetch(3, 9, 20_000, 1 << 20);
                new RawPartition(producer, topic, 0).append(Batches.of("d"));
                assertThat(partition.receiveFetch(3).values()).containsExactly("d");
            }
        }
    }

    private static MemoryRecords marker(long offset) {
        return MemoryRecords.withEndTransactionMarker(
                offset, Batches.T0, 0, 1, (short) 0, new EndTransactionMarker(ControlRecordType.COMMIT, 0));
    }

    private static void plant(Path folder, MemoryRecords... entries) throws Exception {
        Path file = Files.createDirectory(folder).resolve("00000000000000000000.log");
        try (var channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            for (MemoryRecords entry : entries) {
                entry.writeFullyTo(channel);
            }
        }
    }
}
