package io.brooklet.storage.tier;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogTiering;
import io.brooklet.storage.remote.ChecksummedFrame;
import io.brooklet.storage.remote.Manifest;
import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.PartitionKeys;
import io.brooklet.storage.remote.RemoteCatalog;
import io.brooklet.storage.remote.RemoteException;
import io.brooklet.storage.remote.RemoteSegment;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.storage.segment.SegmentSummary;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Uploads one partition's segments, and deletes its expired objects. It first checks the store against the catalog. */
final class RemotePartition {

    private final ObjectStore store;
    private final Log log;
    private final LogTiering tiering;
    private final PartitionKeys keys;
    private boolean isCheckedAgainstStore;
    private long deletedBelowOffset;

    RemotePartition(ObjectStore store, Log log) {
        this.store = store;
        this.log = log;
        tiering = log.tiering();
        keys = tiering.keys();
    }

    /** Uploads at most one segment, and deletes what the log has dropped. Returns whether it uploaded one. */
    boolean advance(long stableOffset, TieringLeader leader) throws IOException {
        boolean isDue = tiering.isUploadDue(stableOffset);
        if (!isCheckedAgainstStore && (isDue || tiering.catalog() != null)) {
            RemoteCatalog known = requireNonNullElse(tiering.catalog(), new RemoteCatalog(0, List.of()));
            List<String> stored = store.list(keys.folder());
            requireNothingUnknown(known, stored);
            requireNothingMissing(known, Set.copyOf(stored));
            tiering.begin();
            isCheckedAgainstStore = true;
        }
        if (isCheckedAgainstStore) {
            deleteExpired();
        }
        return isDue && upload(stableOffset, leader);
    }

    /** False once the partition's log has been replaced by a copy of another replica's. */
    boolean isOf(Log current) {
        return log.equals(current);
    }

    /** Whether the store has been found to hold what the log's catalog says, and nothing else. */
    boolean isCheckedAgainstStore() {
        return isCheckedAgainstStore;
    }

    /** A crash or a failure leaves objects under the keys that the next attempt writes, or that a sweep deletes. */
    private boolean upload(long stableOffset, TieringLeader leader) throws IOException {
        try (LogTiering.Upload upload = tiering.open(stableOffset)) {
            if (upload == null) {
                return false;
            }
            requireNoOverlap(upload.summary().baseOffset());
            var scan = new SegmentUploadScan(upload);
            long baseOffset = upload.summary().baseOffset();
            store.put(keys.of(SegmentFile.LOG, baseOffset), scan.batches());
            for (Map.Entry<SegmentFile, ByteBuffer> companion :
                    upload.companions().entrySet()) {
                store.put(keys.of(companion.getKey(), baseOffset), ObjectStore.Content.of(companion.getValue()));
            }
            Manifest manifest = scan.manifest();
            store.put(keys.manifest(baseOffset), ObjectStore.Content.of(manifest.encode()));
            leader.record(manifest.segment());
            return true;
        }
    }

    /** Replicas that were compacted have merged their segments each in its own way, and another may have uploaded first. */
    private void requireNoOverlap(long baseOffset) throws RemoteException {
        RemoteCatalog catalog = requireNonNull(tiering.catalog());
        if (!catalog.segments().isEmpty() && baseOffset < catalog.endOffset()) {
            throw new RemoteException(
                    "This node's segment of " + log.folder().getFileName() + " from offset " + baseOffset
                            + " overlaps one that another node has uploaded, so it uploads nothing: stop it, delete that directory, and start it.");
        }
    }

    /** Deletes the objects below the start offset. That is stored first, so a rebuild skips half-deleted ones. */
    private void deleteExpired() throws IOException {
        RemoteCatalog catalog = requireNonNull(tiering.catalog());
        if (catalog.startOffset() == deletedBelowOffset) {
            return;
        }
        store.put(
                keys.start(), ObjectStore.Content.of(ChecksummedFrame.encode(out -> out.int64(catalog.startOffset()))));
        long keptOffset = catalog.segments().stream()
                .mapToLong(RemoteSegment::baseOffset)
                .reduce(catalog.startOffset(), Math::min);
        store.delete(store.list(keys.folder()).stream()
                .filter(key -> PartitionKeys.baseOffsetOf(key) >= 0 && PartitionKeys.baseOffsetOf(key) < keptOffset)
                .toList());
        deletedBelowOffset = catalog.startOffset();
    }

    /** A log that has lost files, or come back from a backup, must not write over what only the store still has. */
    private void requireNothingUnknown(RemoteCatalog catalog, List<String> stored) throws IOException {
        Set<Long> known =
                catalog.segments().stream().map(RemoteSegment::baseOffset).collect(Collectors.toSet());
        for (String key : stored) {
            long baseOffset = PartitionKeys.baseOffsetOf(key);
            if (PartitionKeys.isManifest(key)
                    && baseOffset >= catalog.startOffset()
                    && !known.contains(baseOffset)
                    && !isLocal(Manifest.fetch(store, key).segment().summary())
                    && !hasBeenDropped(baseOffset)) {
                throw new RemoteException("The store has records of "
                        + log.folder().getFileName() + " that the data directory does not know, from offset "
                        + baseOffset
                        + ", so nothing of it is uploaded or deleted: run brooklet rebuild, or move the segments from that offset on out of "
                        + keys.folder() + ".");
            }
        }
    }

    /** A mistyped address or a folder that is not mounted must not split the history over two stores. */
    private void requireNothingMissing(RemoteCatalog catalog, Set<String> stored) throws RemoteException {
        for (RemoteSegment segment : catalog.between(log.startOffset(), Long.MAX_VALUE)) {
            String key = keys.manifest(segment.baseOffset());
            if (!stored.contains(key)) {
                throw new RemoteException(
                        "The store lacks " + key + ", so nothing more of "
                                + log.folder().getFileName()
                                + " is uploaded: check brooklet.remote.url, restore the segment, or pass over its records with DeleteRecords.");
            }
        }
    }

    /** Matches a segment uploaded but not recorded before a crash. Recovery may have changed its append times. */
    private boolean isLocal(SegmentSummary stored) {
        return log.rewriter().view().segments().stream()
                .anyMatch(local -> local.baseOffset() == stored.baseOffset()
                        && local.nextOffset() == stored.nextOffset()
                        && local.sizeBytes() == stored.sizeBytes()
                        && local.maxTimestampMs() == stored.maxTimestampMs());
    }

    /** Retention may have moved the start while the store was being asked. */
    private boolean hasBeenDropped(long baseOffset) {
        return tiering.catalog() != null && baseOffset < log.startOffset();
    }
}
