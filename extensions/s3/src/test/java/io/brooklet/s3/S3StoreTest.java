package io.brooklet.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.StoreProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The answers that a real server cannot be made to give. S3TieringIT has the rest. */
class S3StoreTest {

    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    private final Queue<String> requests = new ConcurrentLinkedQueue<>();
    private final Queue<String> methodsAndDigests = new ConcurrentLinkedQueue<>();
    private HttpServer server;
    private ObjectStore store;

    private record Answer(int status, String body) {}

    @BeforeEach
    void start() throws IOException {
        System.setProperty("aws.accessKeyId", "test");
        System.setProperty("aws.secretAccessKey", "test");
        System.setProperty("aws.disableEc2Metadata", "true");
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                requests.add(exchange.getRequestURI().getPath() + " " + sent);
                methodsAndDigests.add(exchange.getRequestMethod() + " "
                        + exchange.getRequestHeaders().getFirst("Content-MD5"));
                Answer answer = answers.size() > 1 ? answers.remove() : answers.element();
                byte[] body = answer.body.getBytes(UTF_8);
                exchange.sendResponseHeaders(answer.status, body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
        store = new S3Provider().open(placeAt(server.getAddress().getPort()));
    }

    @AfterEach
    void stop() throws IOException {
        store.close();
        server.stop(0);
    }

    @Test
    void aThrottledUploadIsSentAgainWhole() throws IOException {
        answers.addAll(List.of(new Answer(503, "<Error><Code>SlowDown</Code></Error>"), new Answer(200, "")));

        store.put("key", ObjectStore.Content.of(UTF_8.encode("four")));

        assertThat(requests)
                .hasSize(2)
                .allSatisfy(request ->
                        assertThat(request).startsWith("/bucket/a/b/key ").containsOnlyOnce("four"));
    }

    @Test
    void anUploadThatIsNoLongerReadIsBrokenOff() throws IOException {
        try (var deaf = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
                var stalled = new S3Store(placeAt(deaf.getLocalPort()), Duration.ofMillis(200))) {
            var content = ObjectStore.Content.of(ByteBuffer.allocate(32 << 20));

            assertThatThrownBy(() -> stalled.put("key", content)).hasMessageContaining("stalled");
        }
    }

    @Test
    void aDeletionThatRefusesItsKeysFails() {
        answers.add(new Answer(
                200, "<DeleteResult><Error><Key>a/b/key</Key><Code>AccessDenied</Code></Error></DeleteResult>"));
        answers.add(new Answer(403, "<Error><Code>AccessDenied</Code></Error>"));

        assertThatThrownBy(() -> store.delete(List.of("key"))).hasMessageContaining("AccessDenied", "s3:DeleteObject");
    }

    @ParameterizedTest
    @CsvSource({
        "400, InvalidArgument",
        "400, MalformedXML",
        "403, AccessDenied",
        "405, MethodNotAllowed",
        "501, NotImplemented"
    })
    void aStoreThatRefusesDeleteObjectsIsAskedOnceAndThenHasItsObjectsDeletedSingly(int status, String code)
            throws IOException {
        answers.addAll(List.of(
                new Answer(status, "<Error><Code>" + code + "</Code></Error>"),
                new Answer(404, "<Error><Code>NoSuchKey</Code></Error>"),
                new Answer(204, "")));

        store.delete(List.of("absent", "one"));
        store.delete(List.of("two"));

        assertThat(methodsAndDigests)
                .map(each -> each.split(" ")[0])
                .containsExactly("POST", "DELETE", "DELETE", "DELETE");
        assertThat(requests).endsWith("/bucket/a/b/absent ", "/bucket/a/b/one ", "/bucket/a/b/two ");
    }

    @Test
    void anUploadCarriesItsMd5() throws IOException {
        answers.add(new Answer(200, ""));

        store.put("key", ObjectStore.Content.of(UTF_8.encode("abc")));

        assertThat(methodsAndDigests).containsExactly("PUT kAFQmDzST7DWlj99KOF/cg==");
    }

    @Test
    void bytesThatDoNotMatchTheirChecksumAreNotUploaded() {
        answers.add(new Answer(200, ""));
        var sound = ObjectStore.Content.of(UTF_8.encode("abc"));

        assertThatThrownBy(() -> store.put("key", new ObjectStore.Content(3, sound.checksum() + 1, sound.bytes())))
                .hasMessageContaining("changed");
        assertThat(requests).isEmpty();
    }

    @Test
    void aBucketInAnotherRegionIsExplained() {
        answers.add(new Answer(301, "<Error><Code>PermanentRedirect</Code></Error>"));

        assertThatThrownBy(() -> store.get("key")).hasMessageContaining("set brooklet.remote.s3.region");
    }

    private static StoreProvider.Location placeAt(int port) {
        return new StoreProvider.Location(
                URI.create("s3://bucket/a/b/"), URI.create("http://127.0.0.1:" + port), null, true);
    }
}
