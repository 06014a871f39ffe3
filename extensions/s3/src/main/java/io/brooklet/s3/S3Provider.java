package io.brooklet.s3;

import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.StoreProvider;

/** The S3 extension's entry point, which the broker loads as a service provider. */
public final class S3Provider implements StoreProvider {

    @Override
    public ObjectStore open(Location place) {
        return new S3Store(place, LazyS3Client.STALL_LIMIT);
    }
}
