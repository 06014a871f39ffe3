package io.brooklet.compat.pipeline;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.harness.RunningProgram;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.awaitility.core.ThrowingRunnable;

/** What Connect, MirrorMaker and Flink have in common: a large JVM that is slow to start and works in the background. */
final class Application {
    static final List<String> JVM_OPTIONS = List.of("-Xmx768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    /** Longer than other waits, because it may include the application's start. */
    static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);

    private Application() {}

    /** Waits until the assertion holds, and gives up at once if the program has ended. */
    static void await(RunningProgram program, ThrowingRunnable assertion) {
        eventually()
                .atMost(DEFAULT_TIMEOUT)
                .pollInterval(Duration.ofMillis(100))
                .failFast(() -> assertThat(program.isAlive())
                        .as("the program is running. Its output is in target/program-output")
                        .isTrue())
                .untilAsserted(assertion);
    }

    static Path writeSettings(Path file, Map<String, String> settings) throws IOException {
        Properties properties = new Properties();
        properties.putAll(settings);
        try (OutputStream out = Files.newOutputStream(file)) {
            properties.store(out, null);
        }
        return file;
    }
}
