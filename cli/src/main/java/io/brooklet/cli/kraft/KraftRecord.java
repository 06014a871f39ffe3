package io.brooklet.cli.kraft;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.stored.AbortTransactionRecord;
import io.brooklet.wire.stored.BeginTransactionRecord;
import io.brooklet.wire.stored.EndTransactionRecord;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A record of KRaft's metadata log, whose value is a frame version, a type, a version and a body. */
record KraftRecord(int type, int version, ByteBuffer body) {
    private static final int FRAME_VERSION = 1;

    /** Unpacks batches into records. Those in a metadata transaction are passed on only when it ends. */
    static final class Reader implements Consumer<RecordBatch> {
        private final Consumer<KraftRecord> target;
        private @Nullable List<KraftRecord> transaction;

        Reader(Consumer<KraftRecord> target) {
            this.target = target;
        }

        @Override
        public void accept(RecordBatch batch) {
            if (!batch.isControl()) {
                batch.records().forEach(record -> take(of(record)));
            }
        }

        private void take(KraftRecord record) {
            switch (record.type) {
                case BeginTransactionRecord.KEY -> transaction = new ArrayList<>();
                case AbortTransactionRecord.KEY -> transaction = null;
                case EndTransactionRecord.KEY -> {
                    requireNonNullElse(transaction, List.<KraftRecord>of()).forEach(target);
                    transaction = null;
                }
                default -> {
                    if (transaction != null) {
                        transaction.add(record);
                    } else {
                        target.accept(record);
                    }
                }
            }
        }
    }

    private static KraftRecord of(LogRecord record) {
        ByteBuffer value = requireNonNullElse(record.value(), Bytes.EMPTY).asBuffer();
        var in = new WireReader(value);
        int frameVersion = in.unsignedVarint();
        if (frameVersion != FRAME_VERSION) {
            throw new MalformedException("a record has the unknown frame version " + frameVersion);
        }
        return new KraftRecord(in.unsignedVarint(), in.unsignedVarint(), value.slice());
    }

    <T> T read(int newestVersion, StoredRecord.Decoder<T> decoder) {
        if (version > newestVersion) {
            throw new MalformedException("a record of type " + type + " has the unknown version " + version);
        }
        return decoder.read(new WireReader(body.duplicate()), version);
    }
}
