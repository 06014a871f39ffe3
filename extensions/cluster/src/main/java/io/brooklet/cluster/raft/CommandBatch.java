package io.brooklet.cluster.raft;

import io.brooklet.broker.replication.LogCommand;
import io.brooklet.cluster.replica.LogCommandCodec;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.Uuid;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.jspecify.annotations.Nullable;

/**
 * Log commands that are committed together through Raft. The encoding is part of the on-disk format.
 *
 * <p>Ratis limits an entry's size and a record batch has no such limit, so a command batch may span several entries.
 * Each entry has a version, flags for first and last, and the term in which it was proposed.
 *
 * @param metadataOffset the metadata log offset that a replica must have published before it applies the commands
 */
record CommandBatch(long metadataOffset, List<PartitionCommand> commands) {
    static final int MAX_ENTRY_BYTES = 1 << 20;

    private static final byte VERSION = 1;
    private static final int FIRST = 1;
    private static final int LAST = 2;
    private static final int ENTRY_HEADER_BYTES = 2 + Long.BYTES;
    private static final int ADDRESS_BYTES = 2 * Long.BYTES + Integer.BYTES;

    /** A command, and the partition that it applies to. */
    record PartitionCommand(TopicIdPartition id, LogCommand command) {
        int sizeBytes() {
            return ADDRESS_BYTES + LogCommandCodec.sizeOf(command);
        }
    }

    int commandBytes() {
        return commands.stream().mapToInt(PartitionCommand::sizeBytes).sum();
    }

    List<ByteString> toEntries(long term) {
        int sizeBytes = Long.BYTES + commandBytes();
        ByteBuffer body = ByteBuffer.allocate(sizeBytes).putLong(metadataOffset);
        for (PartitionCommand each : commands) {
            body.putLong(each.id.topicId().high())
                    .putLong(each.id.topicId().low())
                    .putInt(each.id.partition());
            LogCommandCodec.write(each.command, body);
        }
        var entries = new ArrayList<ByteString>();
        for (int position = 0, length; position < sizeBytes; position += length) {
            length = Math.min(MAX_ENTRY_BYTES, sizeBytes - position);
            int flags = (position == 0 ? FIRST : 0) | (position + length == sizeBytes ? LAST : 0);
            byte[] header = ByteBuffer.allocate(ENTRY_HEADER_BYTES)
                    .put(VERSION)
                    .put((byte) flags)
                    .putLong(term)
                    .array();
            entries.add(UnsafeByteOperations.unsafeWrap(header)
                    .concat(UnsafeByteOperations.unsafeWrap(body.array(), position, length)));
        }
        return entries;
    }

    private static CommandBatch read(ByteBuffer body) {
        long metadataOffset = body.getLong();
        var commands = new ArrayList<PartitionCommand>();
        while (body.hasRemaining()) {
            var id = new TopicIdPartition(new Uuid(body.getLong(), body.getLong()), body.getInt());
            commands.add(new PartitionCommand(id, LogCommandCodec.read(body)));
        }
        return new CommandBatch(metadataOffset, commands);
    }

    /** Reassembles command batches from committed Raft entries. */
    static final class Assembler {
        private @Nullable ByteString partial;

        /** The batch that this entry completes. Null if there is none, or if it was proposed in another term. */
        @Nullable
        CommandBatch take(ByteString entry, long term) {
            ByteBuffer header = entry.substring(0, ENTRY_HEADER_BYTES).asReadOnlyByteBuffer();
            byte version = header.get();
            if (version != VERSION) {
                throw new MalformedException("an entry has version " + version + ", which needs a newer Brooklet");
            }
            int flags = header.get();
            ByteString before = (flags & FIRST) != 0 ? ByteString.EMPTY : partial;
            partial = null;
            if (before == null || header.getLong() != term) {
                return null;
            }
            ByteString body = before.concat(entry.substring(ENTRY_HEADER_BYTES));
            if ((flags & LAST) == 0) {
                partial = body;
                return null;
            }
            return read(body.asReadOnlyByteBuffer());
        }

        /** A new term has begun, so a partial batch will never be completed. */
        void reset() {
            partial = null;
        }

        boolean isBetweenBatches() {
            return partial == null;
        }
    }
}
