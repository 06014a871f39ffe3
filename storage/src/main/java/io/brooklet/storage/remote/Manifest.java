package io.brooklet.storage.remote;

import io.brooklet.storage.segment.AbortedTransaction;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The chunk index and aborted transactions of a remote segment. It is uploaded last, so it marks a complete upload.
 *
 * @param aborted every aborted transaction that overlaps the segment, wherever its marker lies, by first offset
 */
public record Manifest(RemoteSegment segment, List<Chunk> chunks, List<AbortedTransaction> aborted) {

    /** No chunk is larger, unless it is one batch. */
    public static final int CHUNK_BYTES = 2 << 20;

    /** A run of whole batches: what one ranged request reads, one checksum covers, and the cache holds. */
    public record Chunk(
            long baseOffset, long nextOffset, int position, int sizeBytes, long maxTimestampMs, int checksum) {

        private static Chunk read(WireReader in) {
            return new Chunk(in.int64(), in.int64(), in.int32(), in.int32(), in.int64(), in.int32());
        }

        private void write(WireWriter out) {
            out.int64(baseOffset);
            out.int64(nextOffset);
            out.int32(position);
            out.int32(sizeBytes);
            out.int64(maxTimestampMs);
            out.int32(checksum);
        }
    }

    public static Manifest fetch(ObjectStore store, String key) throws IOException {
        return ChecksummedFrame.fetch(
                store,
                key,
                in -> new Manifest(
                        RemoteSegment.read(in),
                        ChecksummedFrame.readList(in, Chunk::read),
                        ChecksummedFrame.readList(
                                in, same -> new AbortedTransaction(in.int64(), in.int64(), in.int64(), in.int64()))));
    }

    public ByteBuffer encode() {
        return ChecksummedFrame.encode(out -> {
            segment.write(out);
            ChecksummedFrame.writeList(out, chunks, Chunk::write);
            ChecksummedFrame.writeList(out, aborted, (each, same) -> {
                out.int64(each.producerId());
                out.int64(each.firstOffset());
                out.int64(each.lastOffset());
                out.int64(each.lastStableOffset());
            });
        });
    }

    /** The chunks that hold any offset at or after the given one. */
    public List<Chunk> chunksFrom(long offset) {
        return chunks.stream().dropWhile(chunk -> chunk.nextOffset <= offset).toList();
    }

    public List<AbortedTransaction> abortedBetween(long offset, long endOffset) {
        return aborted.stream()
                .takeWhile(each -> each.firstOffset() < endOffset)
                .filter(each -> each.lastOffset() >= offset)
                .toList();
    }
}
