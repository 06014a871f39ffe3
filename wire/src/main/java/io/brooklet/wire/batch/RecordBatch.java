package io.brooklet.wire.batch;

import io.brooklet.wire.MalformedException;
import io.brooklet.wire.compression.Compression;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * A view of one batch's bytes. The header's accessors need only the first {@link #HEADER_BYTES}.
 *
 * <p>The checksum covers everything from the attributes on, so the base offset and leader epoch change without it.
 */
public final class RecordBatch {
    public static final byte MAGIC = 2;
    public static final int HEADER_BYTES = 61;

    /** The base offset and length, which the length does not count. Every format starts with them. */
    public static final int PREFIX_BYTES = 12;

    /** The format's number is at the same place in every format. */
    public static final int MAGIC_POSITION = 16;

    public static final int CHECKSUMMED_FROM = 21;

    public static final long NO_TIMESTAMP = -1;
    public static final long NO_PRODUCER_ID = -1;

    static final int BASE_OFFSET = 0;
    static final int LENGTH = 8;
    static final int LEADER_EPOCH = 12;
    static final int CRC = 17;
    static final int ATTRIBUTES = 21;
    static final int LAST_OFFSET_DELTA = 23;
    static final int BASE_TIMESTAMP = 27;
    static final int MAX_TIMESTAMP = 35;
    static final int PRODUCER_ID = 43;
    static final int PRODUCER_EPOCH = 51;
    static final int BASE_SEQUENCE = 53;
    static final int RECORD_COUNT = 57;

    static final int COMPRESSION_BITS = 0x07;
    static final int LOG_APPEND_TIME_BIT = 0x08;
    static final int TRANSACTIONAL_BIT = 0x10;
    static final int CONTROL_BIT = 0x20;
    static final int DELETE_HORIZON_BIT = 0x40;

    private final ByteBuffer bytes;

    /** Views the batch that starts at the buffer's position. */
    public RecordBatch(ByteBuffer buffer) {
        bytes = buffer.slice();
    }

    /** The size that the entry at a position claims to have, in any format. Damage can make it anything. */
    public static long claimedSizeAt(ByteBuffer buffer, int position) {
        return (long) PREFIX_BYTES + buffer.getInt(position + LENGTH);
    }

    /** The whole batch, in a buffer of its own position and limit. */
    public ByteBuffer bytes() {
        return bytes.slice(0, sizeBytes());
    }

    /** The header alone, in memory of its own. */
    public RecordBatch copyHeader() {
        return new RecordBatch(ByteBuffer.allocate(HEADER_BYTES).put(0, bytes, 0, HEADER_BYTES));
    }

    public int sizeBytes() {
        return PREFIX_BYTES + bytes.getInt(LENGTH);
    }

    public long baseOffset() {
        return bytes.getLong(BASE_OFFSET);
    }

    public int lastOffsetDelta() {
        return bytes.getInt(LAST_OFFSET_DELTA);
    }

    public long lastOffset() {
        return baseOffset() + lastOffsetDelta();
    }

    public long nextOffset() {
        return lastOffset() + 1;
    }

    public int leaderEpoch() {
        return bytes.getInt(LEADER_EPOCH);
    }

    public byte magic() {
        return bytes.get(MAGIC_POSITION);
    }

    public long checksum() {
        return Integer.toUnsignedLong(bytes.getInt(CRC));
    }

    /** Throws {@link MalformedException} for a codec that does not exist. */
    public Compression compression() {
        return Compression.of(attributes() & COMPRESSION_BITS);
    }

    /** Unlike {@link #compression}, it can be asked of a batch whose codec is unknown. */
    public boolean isCompressedWith(Compression codec) {
        return (attributes() & COMPRESSION_BITS) == codec.id();
    }

    public TimestampType timestampType() {
        return has(LOG_APPEND_TIME_BIT) ? TimestampType.LOG_APPEND_TIME : TimestampType.CREATE_TIME;
    }

    public boolean isTransactional() {
        return has(TRANSACTIONAL_BIT);
    }

    public boolean isControl() {
        return has(CONTROL_BIT);
    }

    /** Whether the base timestamp holds the delete horizon, after which the cleaner may remove tombstones. */
    public boolean hasDeleteHorizon() {
        return has(DELETE_HORIZON_BIT);
    }

    public long baseTimestampMs() {
        return bytes.getLong(BASE_TIMESTAMP);
    }

    public long maxTimestampMs() {
        return bytes.getLong(MAX_TIMESTAMP);
    }

    public boolean hasProducer() {
        return producerId() > NO_PRODUCER_ID;
    }

    public long producerId() {
        return bytes.getLong(PRODUCER_ID);
    }

    public short producerEpoch() {
        return bytes.getShort(PRODUCER_EPOCH);
    }

    public int baseSequence() {
        return bytes.getInt(BASE_SEQUENCE);
    }

    /** Sequence numbers go from 2<sup>31</sup> - 1 back to 0. */
    public int lastSequence() {
        return baseSequence() < 0 ? -1 : (baseSequence() + lastOffsetDelta()) & Integer.MAX_VALUE;
    }

    public int recordCount() {
        return bytes.getInt(RECORD_COUNT);
    }

    public boolean isChecksumValid() {
        return bytes.getInt(CRC) == computeChecksum();
    }

    /** Sets the base offset and the partition leader epoch. */
    public void place(long baseOffset, int leaderEpoch) {
        bytes.putLong(BASE_OFFSET, baseOffset).putInt(LEADER_EPOCH, leaderEpoch);
    }

    /** Makes it a batch of an idempotent producer, and redoes the checksum. */
    public void setProducer(long id, short epoch, int baseSequence) {
        bytes.putLong(PRODUCER_ID, id).putShort(PRODUCER_EPOCH, epoch).putInt(BASE_SEQUENCE, baseSequence);
        seal();
    }

    /** Sets the timestamp type and the largest timestamp, and redoes the checksum if either changed. */
    public void stamp(TimestampType type, long maxTimestampMs) {
        if (type != timestampType() || maxTimestampMs != maxTimestampMs()) {
            int typeBit = type == TimestampType.LOG_APPEND_TIME ? LOG_APPEND_TIME_BIT : 0;
            bytes.putShort(ATTRIBUTES, (short) ((attributes() & ~LOG_APPEND_TIME_BIT) | typeBit));
            bytes.putLong(MAX_TIMESTAMP, maxTimestampMs);
            seal();
        }
    }

    /** Copies the records out. For small batches and tools: the hot paths use a {@link RecordCursor}. */
    public List<LogRecord> records() {
        var records = new ArrayList<LogRecord>();
        try (var cursor = RecordCursor.reading(this)) {
            while (cursor.next()) {
                records.add(cursor.copyRecord());
            }
        }
        return records;
    }

    /** The records as stored, compressed or not. */
    public ByteBuffer payload() {
        return bytes.slice(HEADER_BYTES, sizeBytes() - HEADER_BYTES);
    }

    int attributes() {
        return bytes.getShort(ATTRIBUTES);
    }

    void seal() {
        bytes.putInt(CRC, computeChecksum());
    }

    private boolean has(int bit) {
        return (attributes() & bit) != 0;
    }

    private int computeChecksum() {
        var crc = new CRC32C();
        crc.update(bytes.slice(CHECKSUMMED_FROM, sizeBytes() - CHECKSUMMED_FROM));
        return (int) crc.getValue();
    }
}
