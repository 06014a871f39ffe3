package io.brooklet.storage.remote;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/** An extension that serves {@code s3:} addresses, found by {@link java.util.ServiceLoader}. */
public interface StoreProvider {

    /**
     * Where the objects are.
     *
     * @param endpoint null for Amazon's own
     * @param region null to leave it to the environment
     */
    record Location(
            URI url, @Nullable URI endpoint, @Nullable String region, boolean pathStyle) {}

    /** Returns at once, and connects at the first call. */
    ObjectStore open(Location location);
}
