package io.brooklet.server.topic;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.coordinator.metadata.MetadataRecord;
import io.brooklet.coordinator.policy.Policies;
import io.brooklet.coordinator.shard.LogEntry;
import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.settings.GroupConfigs;
import io.brooklet.time.ManualTime;
import io.brooklet.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublishedLogTest implements ShardLog {
    private final ManualTime publisher = new ManualTime(0);
    private final List<LogEntry> written = new ArrayList<>();
    private final PublishedLog log = new PublishedLog(
            this, new Publisher(new Partitions(null, null, null), new GroupConfigs(null), new Policies()), publisher);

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
