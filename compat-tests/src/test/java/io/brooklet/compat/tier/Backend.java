package io.brooklet.compat.tier;

import io.brooklet.storage.remote.ObjectStore;
import java.io.IOException;
import java.util.Map;

/** A kind of store, which a test can look into and take down. */
public interface Backend extends AutoCloseable {

    /** The settings of a broker whose tier is under a prefix. */
    Map<String, String> settings(String prefix);

    ObjectStore open(String prefix);

    void goDown() throws Exception;

    void comeBack() throws Exception;

    @Override
    void close() throws IOException;
}
