package io.brooklet.storage.tier;

import io.brooklet.storage.remote.RemoteSegment;
import java.io.IOException;

/** The partition leader, through which tiering rolls segments and records uploads, so that all replicas do the same. */
public interface TieringLeader {
    /** See {@link Log#rollAt}. */
    void rollAt(long endOffset) throws IOException;

    /** See {@link LogTiering#record}. */
    void record(RemoteSegment uploaded) throws IOException;
}
