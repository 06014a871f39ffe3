package io.brooklet.cli.dump;

import io.brooklet.cli.text.Fields;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.segment.AnyFormatScanner;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.RecordCursor;
import io.brooklet.wire.legacy.LegacyMessage;
import io.brooklet.wire.legacy.MessageCursor;
import java.io.IOException;
import java.nio.file.Path;

/** Prints a segment's record batches and legacy messages. It continues past a corrupt one if the length is valid. */
final class SegmentDump {
    private final Disk disk;
    private final Path file;
    private final DumpOptions options;
    private final DumpOutput output;
    private final RecordFields records;
    private long nextOffset;

    SegmentDump(Disk disk, Path file, DumpOptions options, DumpOutput output) {
        this.disk = disk;
        this.file = file;
        this.options = options;
        this.output = output;
        records = new RecordFields(options, RecordDecoder.choose(file, options));
        nextOffset =
                SegmentFile.LOG.offsetOf(String.valueOf(file.getFileName())).orElse(0);
    }

    void run() throws IOException {
        long sizeBytes = disk.sizeBytes(file);
        try (DiskFile open = disk.open(file)) {
            var scanner = new AnyFormatScanner(open, file, sizeBytes);
            try {
                while (scanner.next() && scanner.position() + scanner.sizeBytes() <= options.maxBytes) {
                    dumpEntry(scanner);
                }
            } catch (DamageException damage) {
                boolean beingWritten = scanner.isCutShort() && disk.sizeBytes(file) > sizeBytes;
                if (!beingWritten && damage.position() < options.maxBytes) {
                    output.damage(file, damage.position(), damage.problem());
                }
            }
        }
    }

    private void dumpEntry(AnyFormatScanner scanner) throws IOException {
        boolean valid = scanner.isChecksumValid();
        try {
            if (scanner.isLegacy()) {
                dumpMessage(scanner, valid);
            } else {
                dumpBatch(scanner, valid);
            }
        } catch (MalformedException e) {
            if (valid) {
                output.damage(file, scanner.position(), String.valueOf(e.getMessage()));
            }
        }
        if (!valid) {
            output.damage(file, scanner.position(), "a batch does not match its checksum");
        }
    }

    private void dumpBatch(AnyFormatScanner scanner, boolean valid) throws IOException {
        var header = new RecordBatch(scanner.header());
        output.item("batch", describe(header, scanner.position()).with("isvalid", valid));
        if (!valid) {
            return;
        }
        checkOrder(header.baseOffset(), header.lastOffset(), scanner.position());
        if (options.printsRecords()) {
            var batch = new RecordBatch(scanner.entry());
            try (var cursor = RecordCursor.reading(batch)) {
                while (cursor.next()) {
                    output.part("record", records.of(cursor.copyRecord(), batch));
                }
            }
        }
    }

    private void dumpMessage(AnyFormatScanner scanner, boolean valid) throws IOException {
        var header = new LegacyMessage(scanner.header());
        output.item("message", describe(header, scanner.position()).with("isvalid", valid));
        if (!valid) {
            return;
        }
        checkOrder(header.offset(), header.offset(), scanner.position());
        if (options.printsRecords()) {
            var message = new LegacyMessage(scanner.entry());
            try (var cursor = MessageCursor.asStored(message)) {
                for (LogRecord record = cursor.next(); record != null; record = cursor.next()) {
                    output.part("record", records.of(record, message.timestampType()));
                }
            }
        }
    }

    /** Offsets are outside the batch's CRC, so only their order can reveal corruption. */
    private void checkOrder(long firstOffset, long lastOffset, long position) {
        if (firstOffset < nextOffset) {
            output.damage(
                    file, position, "a batch has offset " + firstOffset + " where at least " + nextOffset + " is next");
        }
        nextOffset = lastOffset + 1;
    }

    private Fields describe(RecordBatch batch, long position) {
        return new Fields()
                .with("baseOffset", batch.baseOffset())
                .with("lastOffset", batch.lastOffset())
                .with("count", batch.recordCount())
                .with("baseSequence", batch.baseSequence())
                .with("lastSequence", batch.lastSequence())
                .with("producerId", batch.producerId())
                .with("producerEpoch", batch.producerEpoch())
                .with("partitionLeaderEpoch", batch.leaderEpoch())
                .with("isTransactional", batch.isTransactional())
                .with("isControl", batch.isControl())
                .with("deleteHorizonMs", batch.hasDeleteHorizon() ? batch.baseTimestampMs() : null)
                .with("position", position)
                .withAll(records.time(batch.timestampType(), batch.maxTimestampMs()))
                .with("size", batch.sizeBytes())
                .with("magic", batch.magic())
                .with("compresscodec", batch.compression())
                .with("crc", batch.checksum());
    }

    private Fields describe(LegacyMessage message, long position) {
        return new Fields()
                .with("offset", message.offset())
                .with("position", position)
                .withAll(records.time(message.timestampType(), message.timestampMs()))
                .with("size", message.sizeBytes())
                .with("magic", message.magic())
                .with("compresscodec", message.compression())
                .with("crc", message.checksum());
    }
}
