package io.brooklet.broker.node;

import io.brooklet.storage.DataFolders;
import java.io.IOException;

/** Something to do to the data folders once they are locked, and before any log in them is opened. */
public interface DataFolderTask {
    DataFolderTask NONE = folders -> {};

    void run(DataFolders folders) throws IOException;
}
