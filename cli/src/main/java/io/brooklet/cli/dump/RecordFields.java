package io.brooklet.cli.dump;

import io.brooklet.cli.text.Fields;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TimestampType;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the fields that {@code dump-log} prints for one record. */
record RecordFields(DumpOptions options, RecordDecoder decoder) {
    Fields of(LogRecord record, RecordBatch batch) {
        long sequence = batch.baseSequence() < 0
                ? -1
                : (batch.baseSequence() + record.offset() - batch.baseOffset()) & Integer.MAX_VALUE;
        Fields fields = metadata(record, batch.timestampType(), sequence);
        return fields.withAll(batch.isControl() ? control(record, batch) : contents(record));
    }

    /** For a record in message format v0 or v1. */
    Fields of(LogRecord record, TimestampType type) {
        return metadata(record, type, -1).withAll(contents(record));
    }

    /** Kafka's tool names the field after the timestamp type. JSON uses fixed names, which are easier to parse. */
    Fields time(TimestampType type, long timestampMs) {
        return options.json
                ? new Fields().with("timestampType", type).with("timestamp", timestampMs)
                : new Fields().with(type.toString(), timestampMs);
    }

    private Fields metadata(LogRecord record, TimestampType type, long sequence) {
        Fields fields = new Fields().with("offset", record.offset());
        if (options.skipRecordMetadata) {
            return fields;
        }
        return fields.withAll(time(type, record.timestampMs()))
                .with("keySize", sizeOf(record.key()))
                .with("valueSize", sizeOf(record.value()))
                .with("sequence", sequence)
                .with(
                        "headerKeys",
                        record.headers().stream().map(LogRecord.Header::key).toList());
    }

    private Fields contents(LogRecord record) {
        var fields = new Fields();
        if (!options.printsContents()) {
            return fields;
        }
        if (!record.headers().isEmpty()) {
            fields.with("headers", record.headers());
        }
        return fields.withAll(decoder.decode(record));
    }

    /** A control record's key is a version and a type. */
    private static Fields control(LogRecord record, RecordBatch batch) {
        TransactionMarker marker = TransactionMarker.of(batch);
        if (marker != null) {
            return new Fields()
                    .with("endTxnMarker", marker.commit() ? "COMMIT" : "ABORT")
                    .with("coordinatorEpoch", marker.coordinatorEpoch());
        }
        var key = new WireReader(
                Objects.requireNonNullElse(record.key(), Bytes.EMPTY).asBuffer());
        key.int16();
        return new Fields().with("controlType", key.int16());
    }

    private static int sizeOf(@Nullable Bytes field) {
        return field == null ? -1 : field.size();
    }
}
