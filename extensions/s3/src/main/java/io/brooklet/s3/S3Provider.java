package io.brooklet.s3;

import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.StoreProvider;

/** The S3 extension's entry point, which the broker loads as a service provider. */
public final class S3Provider implements StoreProvider {

    @Override
    public ObjectStore open(Location location) {
        return new S3Store(location, LazyS3Client.STALL_LIMIT);
    }
}
