package io.brooklet.cluster.replica;

import io.brooklet.storage.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reserves free disk space by rejecting produce requests early. The nodes hold equal shares, so they fill up together,
 * and then the Raft log could not even store the deletion that would free space.
 */
public final class DiskReserve {
    private static final Logger LOG = LoggerFactory.getLogger(DiskReserve.class);
    private static final long MAX_BYTES = 512 << 20;
    private static final int SHARE = 20;

    private final Disk disk;
    private final List<Path> folders;
    private volatile boolean isReached;

    public DiskReserve(Disk disk, List<Path> folders) {
        this.disk = disk;
        this.folders = folders;
    }

    /** Whether a leader must reject producers, as of the last {@link #measure}. */
    public boolean isReached() {
        return isReached;
    }

    public void measure() {
        Optional<Path> full = folders.stream().filter(this::isNearlyFull).findFirst();
        if (full.isPresent() && !isReached) {
            LOG.error(
                    "The disk of {} is nearly full. Producers get a storage error from this node until there is room.",
                    full.get());
        } else if (full.isEmpty() && isReached) {
            LOG.info("The disk has room again.");
        }
        isReached = full.isPresent();
    }

    private boolean isNearlyFull(Path folder) {
        try {
            Disk.Space space = disk.space(folder);
            return space.usableBytes() < Math.min(MAX_BYTES, space.totalBytes() / SHARE);
        } catch (IOException e) {
            LOG.debug("The free space of {} is unknown: {}", folder, e.toString());
            return false;
        }
    }
}
