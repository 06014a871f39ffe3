package io.brooklet.storage.tier;

import io.brooklet.storage.remote.RemoteSegment;
import java.io.IOException;

/** A partition's leader, through which tiering changes the log, so that all its replicas change alike. */
public interface TieringLeader {
    /** See {@link Log#rollAt}. */
    void rollAt(long endOffset) throws IOException;

    /** See {@link LogTiering#record}. */
    void record(RemoteSegment uploaded) throws IOException;
}
