package io.brooklet.testkit.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

/** What came of running sample test classes, which are static members so that the build does not run them itself. */
record Run(EngineExecutionResults results, String standardError) {

    static Run of(Class<?>... samples) {
        return of(Map.of(), samples);
    }

    static Run of(Map<String, String> configuration, Class<?>... samples) {
        EngineTestKit.Builder engine = EngineTestKit.engine("junit-jupiter").configurationParameters(configuration);
        for (Class<?> sample : samples) {
            engine.selectors(DiscoverySelectors.selectClass(sample));
        }
        PrintStream original = System.err;
        var printed = new ByteArrayOutputStream();
        System.setErr(new PrintStream(printed, true, UTF_8));
        try {
            return new Run(engine.execute(), printed.toString(UTF_8));
        } finally {
            System.setErr(original);
        }
    }

    List<Throwable> failures() {
        return results.allEvents().failed().stream()
                .map(event -> event.getRequiredPayload(TestExecutionResult.class)
                        .getThrowable()
                        .orElseThrow())
                .toList();
    }

    void assertPassed(int tests) {
        assertThat(failures()).isEmpty();
        assertThat(results.testEvents().succeeded().count()).isEqualTo(tests);
    }

    long reports() {
        return standardError
                .lines()
                .filter(line -> line.startsWith("Brooklet at "))
                .count();
    }
}
