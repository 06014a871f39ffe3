package io.brooklet.storage.producer;

import io.brooklet.wire.MalformedException;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.stored.ProducerSnapshot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * Kafka's {@code .snapshot} format: a version, a CRC-32C of the rest, and each producer's newest batch. Brooklet's own
 * checkpoint knows more, so a snapshot is read only for a log that has no checkpoint.
 */
public final class SnapshotFile {
    private static final int CHECKSUM_POSITION = Short.BYTES;
    private static final int CHECKSUMMED_FROM = CHECKSUM_POSITION + Integer.BYTES;

    private SnapshotFile() {}

    public static ByteBuffer encode(List<ProducerState> producers) {
        var entries = new ArrayList<ProducerSnapshot.ProducerEntry>();
        for (ProducerState producer : producers) {
            ProducerState.Batch newest = producer.newest();
            entries.add(new ProducerSnapshot.ProducerEntry(
                    producer.id(),
                    producer.epoch(),
                    newest.lastSequence(),
                    newest.lastOffset(),
                    newest.offsetDelta(),
                    producer.lastTimestampMs(),
                    producer.lastMarker().coordinatorEpoch(),
                    producer.transactionStart()));
        }
        var out = new WireWriter();
        out.int16(ProducerSnapshot.NEWEST_VERSION);
        new ProducerSnapshot(0, entries).write(out, ProducerSnapshot.NEWEST_VERSION);
        ByteBuffer bytes = out.written();
        return bytes.putInt(CHECKSUM_POSITION, (int) checksum(bytes));
    }

    /** Throws {@link MalformedException} if the bytes are not a whole snapshot. */
    public static ProducerSnapshot decode(ByteBuffer bytes) {
        var in = new WireReader(bytes.slice());
        short version = in.int16();
        if (version != ProducerSnapshot.NEWEST_VERSION) {
            throw new MalformedException("the snapshot has the unknown version " + version);
        }
        ProducerSnapshot snapshot = ProducerSnapshot.read(in, version);
        if (snapshot.crc() != checksum(bytes.slice())) {
            throw new MalformedException("the snapshot does not match its checksum");
        }
        return snapshot;
    }

    /**
     * The snapshot's producers, counted as last seen at the given time. None has a transaction open: a snapshot is needed
     * only for those whose records are gone.
     */
    public static List<ProducerState> producersOf(ProducerSnapshot snapshot, long nowMs) {
        var producers = new ArrayList<ProducerState>();
        for (ProducerSnapshot.ProducerEntry entry : snapshot.producerEntries()) {
            var batch = new ProducerState.Batch(
                    entry.lastSequence(), entry.lastOffset(), entry.offsetDelta(), entry.timestamp());
            producers.add(new ProducerState(
                    entry.producerId(),
                    entry.epoch(),
                    entry.lastOffset() >= 0 ? List.of(batch) : List.of(),
                    nowMs,
                    entry.timestamp(),
                    ProducerState.NO_TRANSACTION,
                    new ProducerState.Marker(-1, entry.coordinatorEpoch())));
        }
        return producers;
    }

    private static long checksum(ByteBuffer bytes) {
        var crc = new CRC32C();
        crc.update(bytes.slice(CHECKSUMMED_FROM, bytes.limit() - CHECKSUMMED_FROM));
        return crc.getValue();
    }
}
