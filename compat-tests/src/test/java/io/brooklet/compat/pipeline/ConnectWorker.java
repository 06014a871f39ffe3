package io.brooklet.compat.pipeline;

import static io.brooklet.compat.fixture.Names.unique;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.ClassPath;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.RunningProgram;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;

/** A Kafka Connect cluster of one worker in distributed mode. It keeps its settings from one start to the next. */
public final class ConnectWorker implements AutoCloseable {
    /** Connect's internal topics, by the word that begins their settings' names. */
    public static final List<String> STORES = List.of("config", "offset", "status");

    private static final String STRINGS = "org.apache.kafka.connect.storage.StringConverter";

    private final String group = unique("connect");
    private final String url = "http://" + BrokerProcess.HOST + ":" + FreePorts.next();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<String> command;
    private RunningProgram program;

    /** Starts a worker with the settings that have no default, a REST listener on loopback, and those given. */
    public ConnectWorker(ClassPath classPath, Path folder, BrokerProcess broker, Map<String, String> settings)
            throws IOException {
        Map<String, String> all = new HashMap<>(settings);
        all.put("bootstrap.servers", broker.address());
        all.put("group.id", group);
        all.put("key.converter", STRINGS);
        all.put("value.converter", STRINGS);
        all.put("listeners", url);
        STORES.forEach(store -> all.put(store + ".storage.topic", topicOf(store)));
        Path file = Application.writeSettings(folder.resolve("worker.properties"), all);
        command = classPath.command(
                Application.JVM_OPTIONS, "org.apache.kafka.connect.cli.ConnectDistributed", List.of(file.toString()));
        program = RunningProgram.start("connect", command);
    }

    public String topicOf(String store) {
        return group + "-" + store;
    }

    /** Creates the connector, or replaces its settings. */
    public void configure(String connector, Map<String, String> settings) {
        String json = settings.entrySet().stream()
                .map(setting -> quote(setting.getKey()) + ":" + quote(setting.getValue()))
                .collect(joining(",", "{", "}"));
        request("PUT", "/connectors/" + connector + "/config", json);
    }

    public void restartTask(String connector) {
        request("POST", "/connectors/" + connector + "/tasks/0/restart", "");
    }

    /** Repeats the request until it succeeds, since a worker refuses some while it starts or rebalances. */
    private void request(String method, String path, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + path))
                .method(method, BodyPublishers.ofString(body))
                .header("Content-Type", "application/json")
                .timeout(Application.DEFAULT_TIMEOUT)
                .build();
        await(() -> {
            HttpResponse<String> response = send(request);
            assertThat(response.statusCode())
                    .as("%s answered %s", request, response.body())
                    .isBetween(200, 299);
        });
    }

    private HttpResponse<String> send(HttpRequest request) throws IOException, InterruptedException {
        try {
            return http.send(request, BodyHandlers.ofString());
        } catch (ConnectException e) {
            throw new AssertionError("The worker is not listening at " + url + ".", e);
        }
    }

    private static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    public void await(ThrowingRunnable assertion) {
        Application.await(program, assertion);
    }

    public void stop() throws InterruptedException {
        program.stop();
    }

    public void kill() {
        program.kill();
    }

    public void startAgain() throws IOException {
        program = RunningProgram.start("connect", command);
    }

    @Override
    public void close() {
        program.close();
    }
}
