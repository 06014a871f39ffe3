package io.brooklet.storage.tier;

import java.io.IOException;
import io.brooklet.storage.remote.RemoteSegment;

/** A partition's leader, through which tiering changes the log, so that all its replicas change alike. */
public interface Leader {
    /** See {@link Log#rollAt}. */
    void rollAt(long endOffset) throws IOException;

    /** See {@link LogTiering#record}. */
    void record(RemoteSegment uploaded) throws IOException;
}
