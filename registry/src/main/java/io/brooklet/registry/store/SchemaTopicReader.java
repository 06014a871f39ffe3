package io.brooklet.registry.store;

import static io.brooklet.admin.schema.RecordSchemas.TOPIC;

import io.brooklet.admin.operation.Await;
import io.brooklet.broker.partition.BatchPage;
import io.brooklet.registry.format.FormatException;
import io.brooklet.registry.schema.RegistryException;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The registry's state, and how far it has replayed {@code _schemas}. It belongs to the operations' thread. */
final class SchemaTopicReader {
    private static final Logger LOG = LoggerFactory.getLogger(SchemaTopicReader.class);

    private RegistryState state;
    private @Nullable TopicIdPartition partition;
    private long nextOffset;

    /** A replica of the partition, on this node or another. */
    interface Source extends Function<BatchPage.Query, CompletableFuture<Result<BatchPage>>> {}

    SchemaTopicReader(RegistryState state) {
        this.state = state;
    }

    RegistryState state() {
        return state;
    }

    long nextOffset() {
        return nextOffset;
    }

    /** Null while there is no topic. */
    @Nullable
    TopicIdPartition partition() {
        return partition;
    }

    /** Empties the state, to read the given partition from its start. */
    void restart(@Nullable TopicIdPartition newPartition) {
        state = state.emptied();
        partition = newPartition;
        nextOffset = 0;
    }

    /**
     * Replays what the source has beyond the state, and returns why it could not, if so. Where offsets are missing, it
     * starts again: compaction may have removed a tombstone that the state never saw.
     */
    @Nullable
    Failure catchUp(Source source) {
        boolean isFromStart = nextOffset == 0;
        TopicIdPartition id = partition;
        if (id == null) {
            return null;
        }
        while (true) {
            Result<BatchPage> read = Await.of(source.apply(new BatchPage.Query(id, nextOffset, Long.MAX_VALUE, true)));
            if (!(read instanceof Result.Ok<BatchPage> page)) {
                return ((Result.Failed<BatchPage>) read).failure();
            }
            if (!replay(page.value()) && !isFromStart) {
                restart(id);
                isFromStart = true;
            } else if (nextOffset >= page.value().offsets().lastStable()) {
                return null;
            }
        }
    }

    static void replay(RegistryState state, LogRecord record) {
        try {
            state.replay(StoreRecord.read(record));
        } catch (FormatException | RegistryException | IllegalArgumentException e) {
            LOG.warn(
                    "The schema registry skips the record at offset {} of {}: {}",
                    record.offset(),
                    TOPIC,
                    Printable.of(String.valueOf(e.getMessage())));
        }
    }

    /** Returns false if offsets were missing. */
    private boolean replay(BatchPage page) {
        boolean isWhole = true;
        long firstOffset = Math.max(nextOffset, page.offsets().start());
        for (RecordBatch batch : page.batches()) {
            for (LogRecord record : batch.records()) {
                if (record.offset() >= firstOffset) {
                    isWhole &= record.offset() == nextOffset;
                    replay(state, record);
                    nextOffset = record.offset() + 1;
                }
            }
        }
        isWhole &= nextOffset == page.nextOffset();
        nextOffset = page.nextOffset();
        return isWhole;
    }
}
