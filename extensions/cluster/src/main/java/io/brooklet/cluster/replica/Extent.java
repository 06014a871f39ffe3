package io.brooklet.cluster.replica;

import io.brooklet.cluster.peer.Codec;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.remote.RemoteCatalog;

/** How far a replica has got in each way that a command can move it. */
record Extent(long startOffset, long endOffset, long lastSegmentOffset, long uploadedOffset) {
    static final Codec<Extent> CODEC = Codec.of(
            Codec.LONG,
            Extent::startOffset,
            Codec.LONG,
            Extent::endOffset,
            Codec.LONG,
            Extent::lastSegmentOffset,
            Codec.LONG,
            Extent::uploadedOffset,
            Extent::new);

    static Extent of(Log log) {
        RemoteCatalog catalog = log.tiering().catalog();
        return new Extent(
                log.startOffset(),
                log.endOffset(),
                log.lastSegment().baseOffset(),
                catalog == null || catalog.segments().isEmpty() ? 0 : catalog.endOffset());
    }

    boolean covers(Extent other) {
        return startOffset >= other.startOffset
                && endOffset >= other.endOffset
                && lastSegmentOffset >= other.lastSegmentOffset
                && uploadedOffset >= other.uploadedOffset;
    }
}
