package io.brooklet.cli.staging;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/** Copies and syncs one of Kafka's files. The copy does not inherit the original's owner or permissions. */
record FileCopy(Disk disk, Path source, Path target) {
    private static final int PIECE_BYTES = 1 << 20;

    void run(LongConsumer copiedBytes) throws IOException {
        try (FileChannel in = FileChannel.open(source);
                DiskFile out = disk.create(target)) {
            ByteBuffer piece = ByteBuffer.allocate((int) Math.min(PIECE_BYTES, in.size()));
            long position = 0;
            while (in.read(piece.clear()) > 0) {
                out.write(piece.flip(), position);
                position += piece.limit();
                copiedBytes.accept(piece.limit());
            }
            out.sync();
        }
    }
}
