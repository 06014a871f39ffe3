package io.brooklet.s3;

import io.brooklet.storage.remote.StoreProvider;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * Creates the AWS SDK's client on first use, since that takes longer than the broker's whole start. It sets no API call
 * timeout, because the SDK enforces one with an interrupt, which would close the segment that is being read.
 */
final class LazyS3Client {

    /** For an upload that makes no progress. It exceeds the read timeout, which covers the wait for the response. */
    static final Duration STALL_LIMIT = Duration.ofSeconds(45);

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(30);

    private final StoreProvider.Location location;
    private @Nullable S3Client client;
    private boolean closed;

    LazyS3Client(StoreProvider.Location location) {
        this.location = location;
    }

    synchronized S3Client client() throws IOException {
        if (closed) {
            throw new IOException("the broker is stopping");
        }
        if (client == null) {
            client = build();
        }
        return client;
    }

    /** Fails the requests in flight. The next request gets a new client. */
    synchronized void abort() {
        if (client != null) {
            client.close();
            client = null;
        }
    }

    synchronized void close() {
        abort();
        closed = true;
    }

    /** Brooklet has checksums of its own, and servers other than Amazon's often lack the SDK's newer ones. */
    private S3Client build() {
        S3ClientBuilder builder = S3Client.builder()
                .httpClientBuilder(Apache5HttpClient.builder()
                        .connectionTimeout(CONNECT_TIMEOUT)
                        .socketTimeout(READ_TIMEOUT)
                        .tcpKeepAlive(true))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .addPlugin(LegacyMd5Plugin.create())
                .putAuthScheme(new UploadSigning())
                .forcePathStyle(location.pathStyle());
        if (location.endpoint() != null) {
            builder.endpointOverride(location.endpoint()).region(Region.US_EAST_1);
        }
        if (location.region() != null) {
            builder.region(Region.of(location.region()));
        }
        return builder.build();
    }
}
