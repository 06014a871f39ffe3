package io.brooklet.cluster.raft;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.statemachine.StateMachine;
import org.jspecify.annotations.Nullable;

/**
 * Syncs the folder of a Raft group's log and votes, which Ratis never does after it creates, renames or deletes a file.
 * Without that, a power loss could take away a synced segment, or bring back an older vote. It is thread-safe.
 */
final class RaftFolder implements StateMachine.DataApi {
    private static final long NO_TERM = -1;

    private final Sync sync;
    private final Path groups;
    private final Path current;
    private boolean areParentsSynced;
    private @Nullable Path syncedSegment;
    private volatile long syncedTerm = NO_TERM;

    /** See {@link io.brooklet.storage.disk.Disk#syncFolder}. */
    interface Sync {
        void folder(Path folder) throws IOException;
    }

    /** {@code storage} is the folder that Ratis is given. */
    RaftFolder(Sync sync, Path storage, RaftGroupId id) {
        this.sync = sync;
        groups = requireNonNull(storage.getParent());
        current = storage.resolve(id.getUuid().toString()).resolve("current");
    }

    /** Ratis calls this before it counts entries as written, as a leader or a follower, and before it closes their segment. */
    @Override
    public synchronized CompletableFuture<Void> flush(long index) {
        if (syncedSegment == null || !Files.exists(syncedSegment)) {
            try (DirectoryStream<Path> open = Files.newDirectoryStream(current, RaftFiles.OPEN_PREFIX + "*")) {
                sync();
                open.forEach(segment -> syncedSegment = segment);
            } catch (IOException e) {
                return CompletableFuture.failedFuture(e);
            }
        }
        return completedFuture(null);
    }

    /** A new segment may get the name of one that is deleted, so the append that truncates must sync before its response. */
    @Override
    public CompletableFuture<Void> truncate(long index) {
        syncedTerm = NO_TERM;
        return completedFuture(null);
    }

    /** Makes the stored term and vote durable. The first call also syncs the folders that lead to them. */
    synchronized void sync() throws IOException {
        sync.folder(current);
        for (Path folder = current; !areParentsSynced; areParentsSynced = folder.equals(groups)) {
            folder = requireNonNull(folder.getParent());
            sync.folder(folder);
        }
    }

    /** A follower calls this before each response to an append. It syncs after a new term or a truncation. */
    void afterAppend(long term) throws IOException {
        if (term != syncedTerm) {
            sync();
            syncedTerm = term;
        }
    }
}
