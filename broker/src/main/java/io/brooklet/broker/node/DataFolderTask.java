package io.brooklet.broker.node;

import io.brooklet.storage.DataFolders;
import java.io.IOException;

/** A task that runs on the data folders after they are locked, and before any log in them is opened. */
public interface DataFolderTask {
    DataFolderTask NONE = folders -> {};

    void run(DataFolders folders) throws IOException;
}
