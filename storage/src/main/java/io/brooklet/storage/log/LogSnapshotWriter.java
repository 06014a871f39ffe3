package io.brooklet.storage.log;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.remote.RemoteCatalog;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.wire.batch.RecordBatch;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Writes a whole {@link LogSnapshot} into a new folder, which then opens as that log and rebuilds its indexes. */
public final class LogSnapshotWriter implements Closeable {
    private final Disk disk;
    private final Path folder;
    private final Checkpoint outline;
    private final Iterator<SegmentSummary> segments;
    private @Nullable DiskFile file;
    private long position;
    private long sizeBytes;

    public LogSnapshotWriter(Disk disk, Path folder, Checkpoint outline) throws IOException {
        this.disk = disk;
        this.folder = folder;
        this.outline = outline;
        segments = outline.segments().iterator();
        disk.createFolder(folder);
    }

    /** Takes the batches in order. The outline says which segment each belongs in. */
    public void add(RecordBatch batch) throws IOException {
        passFullSegments();
        if (file == null || position + batch.sizeBytes() > sizeBytes) {
            throw new IOException("the copy's batch at offset " + batch.baseOffset() + " fits none of its segments");
        }
        file.write(batch.bytes(), position);
        position += batch.sizeBytes();
    }

    /** Returns once all of the folder is durable. */
    public void finish(@Nullable RemoteCatalog catalog) throws IOException {
        passFullSegments();
        if (file != null) {
            throw new IOException("the copy ends before its last segment does");
        }
        if (catalog != null) {
            catalog.write(disk, folder);
        }
        if (!outline.segments().isEmpty()) {
            outline.write(disk, folder);
        }
    }

    @Override
    public void close() throws IOException {
        DiskFile open = file;
        file = null;
        if (open != null) {
            open.close();
        }
    }

    private void passFullSegments() throws IOException {
        while (position == sizeBytes) {
            if (file != null) {
                file.sync();
                close();
            }
            if (!segments.hasNext()) {
                return;
            }
            SegmentSummary next = segments.next();
            file = disk.create(SegmentFile.LOG.in(folder, next.baseOffset()));
            position = 0;
            sizeBytes = next.sizeBytes();
        }
    }
}
