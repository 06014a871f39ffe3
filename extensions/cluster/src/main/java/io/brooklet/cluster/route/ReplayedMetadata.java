package io.brooklet.cluster.route;

import io.brooklet.broker.partition.PartitionShardLog;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A metadata state machine that follows the metadata log, and replays only what is new. One thread uses it. */
final class ReplayedMetadata {
    private static final int READ_BYTES = 1 << 20;

    private final Supplier<MetadataStateMachine> newMachine;

    private @Nullable MetadataStateMachine machine;
    private long offset;

    ReplayedMetadata(Supplier<MetadataStateMachine> newMachine) {
        this.newMachine = newMachine;
    }

    /** The offset of the next record that the machine has not seen. */
    long offset() {
        return offset;
    }

    /** A machine that is up to date. An operation changes it, so it is forgotten unless it is given to {@link #keep}. */
    MetadataStateMachine take(Log log) throws IOException {
        MetadataStateMachine kept = machine;
        machine = null;
        if (kept != null && replayNew(log, kept)) {
            return kept;
        }
        MetadataStateMachine fresh = newMachine.get();
        offset = 0;
        log.forEachBatch(batch -> replay(batch, fresh));
        return fresh;
    }

    /** Takes the machine back, once the records that an operation added to it are committed. */
    void keep(MetadataStateMachine taken, int recordCount) {
        machine = taken;
        offset += recordCount;
    }

    /** Returns false if offsets are missing. Compaction may then have removed a tombstone that the machine needs. */
    private boolean replayNew(Log log, MetadataStateMachine target) throws IOException {
        for (long endOffset = log.endOffset(); offset < endOffset; ) {
            try (SegmentSlice slice = log.read(offset, endOffset, READ_BYTES, /* atLeastOneBatch= */ true)
                    .batches()) {
                if (slice == null) {
                    return false;
                }
                for (BatchScanner scanner = slice.scan(BatchScanner.BULK_BYTES); scanner.next(); ) {
                    RecordBatch batch = scanner.batch();
                    if (batch.nextOffset() - offset != batch.recordCount()) {
                        return false;
                    }
                    replay(batch, target);
                }
            }
        }
        return true;
    }

    private void replay(RecordBatch batch, MetadataStateMachine target) {
        target.replay(PartitionShardLog.entryOf(batch));
        offset = batch.nextOffset();
    }
}
