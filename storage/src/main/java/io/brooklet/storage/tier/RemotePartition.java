package io.brooklet.storage.tier;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.storage.log.LeaderEpochSearch;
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
import java.util.LinkedHashMap;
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
            RemoteCatalog known = catalog();
            List<String> stored = store.list(keys.folder());
            requireNothingMissing(known, Set.copyOf(stored));
            resolveUnknown(known, stored, leader);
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
        try (LogTiering.Upload whole = tiering.open(stableOffset)) {
            if (whole == null) {
                return false;
            }
            RemoteCatalog catalog = catalog();
            if (catalog.segments().isEmpty() || whole.summary().baseOffset() >= catalog.endOffset()) {
                return put(whole, leader);
            }
            try (LogTiering.Upload tail = SegmentTail.of(whole, catalog.endOffset())) {
                return put(tail, leader);
            }
        }
    }

    /** A later leader may have recorded other bytes under the same keys, so a deposed one must write no more. */
    private boolean put(LogTiering.Upload upload, TieringLeader leader) throws IOException {
        var scan = new SegmentUploadScan(upload);
        long baseOffset = upload.summary().baseOffset();
        Manifest manifest = scan.manifest();
        var objects = new LinkedHashMap<String, ObjectStore.Content>();
        objects.put(keys.of(SegmentFile.LOG, baseOffset), scan.batches());
        upload.companions()
                .forEach((kind, bytes) -> objects.put(keys.of(kind, baseOffset), ObjectStore.Content.of(bytes)));
        objects.put(keys.manifest(baseOffset), ObjectStore.Content.of(manifest.encode()));
        for (Map.Entry<String, ObjectStore.Content> object : objects.entrySet()) {
            if (!leader.confirm()) {
                return false;
            }
            store.put(object.getKey(), object.getValue());
        }
        leader.record(manifest.segment());
        return true;
    }

    private RemoteCatalog catalog() {
        return requireNonNullElse(tiering.catalog(), new RemoteCatalog(0, List.of()));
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

    /**
     * Records a segment that an earlier leader uploaded and could not record. Any other unknown segment is refused: a log
     * that has lost files, or come back from a backup, must not write over what only the store still has.
     */
    private void resolveUnknown(RemoteCatalog catalog, List<String> stored, TieringLeader leader) throws IOException {
        Set<Long> known =
                catalog.segments().stream().map(RemoteSegment::baseOffset).collect(Collectors.toSet());
        for (String key : stored) {
            long baseOffset = PartitionKeys.baseOffsetOf(key);
            if (!PartitionKeys.isManifest(key) || baseOffset < catalog.startOffset() || known.contains(baseOffset)) {
                continue;
            }
            RemoteSegment segment = Manifest.fetch(store, key).segment();
            if (isLocal(segment.summary()) || hasBeenDropped(baseOffset)) {
                continue;
            }
            if (leader.isReplicated() && continuesCatalog(segment)) {
                leader.record(segment);
            } else {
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

    /** Whether it is the next segment, and has this log's records: one leader epoch never gives an offset to two records. */
    private boolean continuesCatalog(RemoteSegment segment) throws IOException {
        List<RemoteSegment.EpochStart> epochs = segment.epochs();
        return segment.baseOffset() <= Math.max(catalog().endOffset(), log.startOffset())
                && segment.endOffset() <= log.endOffset()
                && (epochs.isEmpty()
                        || new LeaderEpochSearch(log)
                                        .endOf(epochs.get(epochs.size() - 1).epoch())
                                >= segment.summary().nextOffset());
    }

    /** Retention may have moved the start while the store was being asked. */
    private boolean hasBeenDropped(long baseOffset) {
        return tiering.catalog() != null && baseOffset < log.startOffset();
    }
}
