package io.brooklet.cli.client.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.client.Connection;
import io.brooklet.cli.text.Notation;
import io.brooklet.cli.text.Output;
import io.brooklet.cli.text.Streams;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the scripts share: how they connect, and how they fail. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Script implements Callable<Integer> {
    private static final String PATIENCE_SETTING = "default.api.timeout.ms";
    private static final Duration ATTEMPT = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofMillis(200);

    @Option(
            names = {"--bootstrap-server", "--broker-list"},
            required = true,
            paramLabel = "HOST:PORT",
            description = "The broker.")
    String bootstrapServer;

    @Option(
            names = {"--command-config", "--producer.config", "--consumer.config"},
            paramLabel = "FILE",
            description = "A properties file of client settings.")
    @Nullable
    Path file;

    @Option(
            names = {"--command-property", "--producer-property", "--consumer-property"},
            paramLabel = "KEY=VALUE",
            description = "One client setting.")
    Map<String, String> properties = new HashMap<>();

    @Option(names = "--help", usageHelp = true, description = "Print this and exit.")
    boolean help;

    final Streams streams;
    final Output output;
    private final PrintWriter err;

    Script(Streams streams) {
        this.streams = streams;
        output = new Output(streams);
        err = new PrintWriter(streams.err(), true, UTF_8);
    }

    /** Checks the options, and then connects. */
    abstract void run();

    @Override
    public final Integer call() {
        try {
            try {
                run();
            } finally {
                output.flush();
            }
            return 0;
        } catch (ClientFailure | KafkaException e) {
            output.remark(String.valueOf(ClientFailure.of(e).getMessage()));
            return 1;
        } catch (Output.Lost e) {
            return e.readerLeft() ? 0 : 1;
        }
    }

    /** Set-up steps count on these scripts to wait for a broker that is still starting, as Kafka's do for a minute. */
    final Connection connect(Map<String, String> defaults) {
        var settings = new HashMap<>(defaults);
        if (file != null) {
            settings.putAll(Connection.settingsIn(file));
        }
        settings.putAll(properties);
        settings.put("bootstrap.servers", bootstrapServer);
        String patienceMs = settings.getOrDefault(PATIENCE_SETTING, "60000").strip();
        require(patienceMs.matches("\\d{1,9}"), PATIENCE_SETTING + " must be a number of milliseconds.");
        long deadlineNanos = System.nanoTime()
                + Duration.ofMillis(Long.parseLong(patienceMs)).toNanos();
        while (true) {
            try {
                return new Connection(settings, ATTEMPT);
            } catch (ClientFailure e) {
                if (e.kind() != ClientFailure.Kind.UNREACHABLE || System.nanoTime() - deadlineNanos > 0) {
                    throw e;
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    /** Tabs are kept, and whatever else could move a terminal's cursor is escaped. */
    final void print(String line) {
        output.bytes((Stream.of(line.split("\t", -1)).map(Notation::message).collect(Collectors.joining("\t")) + "\n")
                .getBytes(UTF_8));
    }

    final void printAside(String line) {
        err.println(Notation.message(line));
    }

    static void require(boolean condition, String advice) {
        if (!condition) {
            throw ClientFailure.badUsage(advice);
        }
    }

    static void requireOneOf(String options, Boolean... given) {
        require(Stream.of(given).filter(each -> each).count() == 1, "Give exactly one of " + options + ".");
    }
}
