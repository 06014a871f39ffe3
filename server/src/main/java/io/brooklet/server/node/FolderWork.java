package io.brooklet.server.node;

import io.brooklet.storage.DataFolders;
import java.io.IOException;

/** Something to do to the data folders once they are locked, and before any log in them is opened. */
public interface FolderWork {
    FolderWork NONE = folders -> {};

    void run(DataFolders folders) throws IOException;
}
