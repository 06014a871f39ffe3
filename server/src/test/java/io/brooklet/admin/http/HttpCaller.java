package io.brooklet.admin.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.server.BrookletServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Calls a broker's HTTP port, and holds every answer against {@code openapi.yaml}. */
public record HttpCaller(int port) {
    public static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public static HttpCaller of(BrookletServer broker) {
        return new HttpCaller(broker.http().endpoint().port());
    }

    /** The answer's body, with single quotes for double. */
    public String ok(String line) throws Exception {
        HttpResponse<String> response = call(line);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body().strip().replace('"', '\'');
    }

    /** A method, a path below {@code /api/v1}, and perhaps a body with single quotes for double. */
    public HttpResponse<String> call(String line) throws Exception {
        String[] parts = line.split(" ", 3);
        HttpResponse<String> response =
                send(parts[0], "/api/v1" + parts[1], parts.length > 2 ? parts[2].replace('\'', '"') : "");
        OpenApiSchema.check(response);
        return response;
    }

    public HttpResponse<String> send(String method, String path, String body) throws Exception {
        return CLIENT.send(request(method, path, body).build(), HttpResponse.BodyHandlers.ofString());
    }

    public HttpRequest.Builder request(String method, String path, String body) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
    }

    public String raw(String request) throws IOException {
        try (var client = new Socket(InetAddress.getLoopbackAddress(), port)) {
            client.getOutputStream().write(request.getBytes(UTF_8));
            return new String(client.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
