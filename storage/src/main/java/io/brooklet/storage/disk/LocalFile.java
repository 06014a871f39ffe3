package io.brooklet.storage.disk;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;

/** A {@link DiskFile} backed by a file channel. */
record LocalFile(FileChannel channel, boolean syncs) implements DiskFile {

    @Override
    public void read(ByteBuffer target, long position) throws IOException {
        long origin = position - target.position();
        boolean more = true;
        while (more && target.hasRemaining()) {
            more = channel.read(target, origin + target.position()) >= 0;
        }
    }

    @Override
    public void write(ByteBuffer source, long position) throws IOException {
        long origin = position - source.position();
        while (source.hasRemaining()) {
            channel.write(source, origin + source.position());
        }
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        long sent = channel.transferTo(position, count, target);
        // Sending nothing usually means a full socket. Past the file's end it would mean trying forever.
        if (sent == 0 && position >= channel.size()) {
            throw new EOFException("the file ends before position " + position);
        }
        return sent;
    }

    @Override
    public void truncate(long sizeBytes) throws IOException {
        channel.truncate(sizeBytes);
    }

    @Override
    public void sync() throws IOException {
        if (syncs) {
            channel.force(false);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
