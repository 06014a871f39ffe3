package io.brooklet.broker.metadata;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.broker.partition.PartitionLifecycle;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.settings.GroupConfigs;
import io.brooklet.coordinator.metadata.MetadataRecord;
import io.brooklet.coordinator.policy.SecurityPolicies;
import io.brooklet.coordinator.shard.LogEntry;
import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.time.ManualTime;
import io.brooklet.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublishingMetadataLogTest implements ShardLog {
    private final ManualTime publisher = new ManualTime(0);
    private final List<LogEntry> written = new ArrayList<>();
    private final PublishingMetadataLog log = new PublishingMetadataLog(
            this,
            new MetadataPublisher(
                    new PartitionLifecycle(new Partitions(), null, null, null, null),
                    null,
                    new GroupConfigs(null),
                    new SecurityPolicies()),
            publisher);

    @Override
    public CompletableFuture<ErrorCode> append(LogEntry entry) {
        written.add(entry);
        return completedFuture(ErrorCode.NONE);
    }

    @Override
    public void replay(Consumer<LogEntry> target) {
        written.forEach(target);
    }

    @Test
    void changesThatFollowADeletionAreWrittenInOrderOnceItHasBeenCarriedOut() {
        List<LogEntry> entries = Stream.of(
                        new MetadataRecord.TopicRemoved("orders"),
                        new MetadataRecord.ProducerIdsReserved(1),
                        new MetadataRecord.ProducerIdsReserved(2))
                .<LogEntry>map(record -> new LogEntry.Plain(List.of(record.encode())))
                .toList();

        List<CompletableFuture<ErrorCode>> results =
                entries.stream().map(log::append).toList();
        assertThat(written).containsExactly(entries.get(0));
        publisher.runDue();

        assertThat(written).isEqualTo(entries);
        assertThat(results).extracting(CompletableFuture::join).containsOnly(ErrorCode.NONE);
    }
}
