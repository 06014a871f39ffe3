package io.brooklet.s3;

import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_IMPLEMENTED;

import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.StoreProvider;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.utils.Md5Utils;

/**
 * An object store under one prefix of an S3 bucket. A segment is below 2 GiB and PutObject accepts 5 GB, so there are
 * no multipart uploads, and none can be left unfinished.
 */
final class S3Store implements ObjectStore {

    /** The most that DeleteObjects takes. */
    private static final int KEYS_PER_DELETE = 1_000;

    private final LazyS3Client lazyClient;
    private final S3ErrorMessages errorMessages;
    private final String bucket;
    private final String prefix;
    private final Duration stallLimit;
    private volatile boolean deletesSingly;

    private interface Call<T> {
        T on(S3Client client) throws IOException;
    }

    S3Store(StoreProvider.Location location, Duration stallLimit) {
        this.stallLimit = stallLimit;
        lazyClient = new LazyS3Client(location);
        errorMessages = new S3ErrorMessages(location);
        bucket = location.url().getAuthority();
        String path = location.url().getPath().replaceAll("^/+|/+$", "");
        prefix = path.isEmpty() ? "" : path + "/";
    }

    @Override
    public void put(String key, Content content) throws IOException {
        String md5 = md5Of(content);
        call(client -> {
            try (var stallTimer = new UploadStallTimer(stallLimit, lazyClient::abort)) {
                return client.putObject(
                        request -> request.bucket(bucket).key(prefix + key).contentMD5(md5),
                        RequestBody.fromContentProvider(
                                () -> stallTimer.watch(content.bytes().get()),
                                content.sizeBytes(),
                                "application/octet-stream"));
            }
        });
    }

    @Override
    public @Nullable ByteBuffer get(String key) throws IOException {
        return call(client -> {
                    try (InputStream in = open(client, key, null)) {
                        return in == null
                                ? Optional.<ByteBuffer>empty()
                                : Optional.of(ByteBuffer.wrap(in.readAllBytes()));
                    }
                })
                .orElse(null);
    }

    @Override
    public void read(String key, int position, List<ByteBuffer> targets) throws IOException {
        long end = position + targets.stream().mapToLong(ByteBuffer::remaining).sum();
        call(client -> {
            try (InputStream in = open(client, key, "bytes=" + position + "-" + (end - 1))) {
                if (in != null) {
                    for (ByteBuffer target : targets) {
                        int start = target.position();
                        target.position(start
                                + in.readNBytes(target.array(), target.arrayOffset() + start, target.remaining()));
                    }
                }
            }
            return targets;
        });
    }

    /** A page has at most 1,000 keys. */
    @Override
    public List<String> list(String folder) throws IOException {
        return call(client ->
                client
                        .listObjectsV2Paginator(
                                request -> request.bucket(bucket).prefix(prefix + folder))
                        .contents()
                        .stream()
                        .map(object -> object.key().substring(prefix.length()))
                        .sorted()
                        .toList());
    }

    @Override
    public void delete(List<String> keys) throws IOException {
        for (int first = 0; first < keys.size(); first += KEYS_PER_DELETE) {
            List<String> some = keys.subList(first, Math.min(keys.size(), first + KEYS_PER_DELETE));
            if (deletesSingly || !call(client -> deleteTogether(client, some))) {
                for (String key : some) {
                    call(client -> deleteOne(client, key));
                }
                deletesSingly = true;
            }
        }
    }

    @Override
    public void close() {
        lazyClient.close();
    }

    /**
     * Returns false if the store refuses DeleteObjects or one of its keys. Stores that lack it, such as Google's, each have
     * their own error for that. Whatever else is wrong shows again when the keys are deleted singly.
     */
    private boolean deleteTogether(S3Client client, List<String> keys) {
        List<ObjectIdentifier> objects = keys.stream()
                .map(key -> ObjectIdentifier.builder().key(prefix + key).build())
                .toList();
        try {
            return client.deleteObjects(request -> request.bucket(bucket)
                            .delete(deletion -> deletion.objects(objects).quiet(true)))
                    .errors()
                    .isEmpty();
        } catch (S3Exception e) {
            if (e.statusCode() == HTTP_NOT_IMPLEMENTED
                    || (e.statusCode() < HTTP_INTERNAL_ERROR && !e.isThrottlingException())) {
                return false;
            }
            throw e;
        }
    }

    /** Returns false if the store says that there was no such object, as Google's does. */
    private boolean deleteOne(S3Client client, String key) {
        try {
            client.deleteObject(request -> request.bucket(bucket).key(prefix + key));
            return true;
        } catch (S3Exception e) {
            if (S3ErrorMessages.codeOf(e).equals("NoSuchKey")) {
                return false;
            }
            throw e;
        }
    }

    /**
     * Content-MD5 is the only checksum that every store verifies, and some refuse a request that has two. The bytes that
     * it is taken from are checked against the content's own checksum.
     */
    private static String md5Of(Content content) throws IOException {
        try (var in = new CheckedInputStream(content.bytes().get(), new CRC32C())) {
            String md5 = Md5Utils.md5AsBase64(in);
            if ((int) in.getChecksum().getValue() != content.checksum()) {
                throw new IOException("A file changed while it was being uploaded: check the broker's disk.");
            }
            return md5;
        }
    }

    /** Null if there is no such object, or it ends before the range. */
    private @Nullable InputStream open(S3Client client, String key, @Nullable String range) {
        try {
            return client.getObject(
                    request -> request.bucket(bucket).key(prefix + key).range(range));
        } catch (S3Exception e) {
            if (List.of("NoSuchKey", "InvalidRange").contains(S3ErrorMessages.codeOf(e))) {
                return null;
            }
            throw e;
        }
    }

    private <T> T call(Call<T> call) throws IOException {
        try {
            return call.on(lazyClient.client());
        } catch (IOException | SdkException | UncheckedIOException | IllegalStateException e) {
            throw new IOException(errorMessages.of(e), e);
        }
    }
}
