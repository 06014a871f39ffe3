package io.brooklet.compat.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.TempFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Kafka's own command-line tools. */
@Tag("full")
class KafkaToolsIT {
    private static final List<Tool> TOOLS =
            Stream.concat(RecordTools.ALL.stream(), ClusterTools.ALL.stream()).toList();

    private final ExecutorService threads = Executors.newFixedThreadPool(3);

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    @TestFactory
    List<DynamicTest> eachToolWorksOverTlsAndSasl() {
        List<DynamicTest> tests = new ArrayList<>();
        for (BrokerKind kind : BrokerFixture.brokers()) {
            for (Tool tool : TOOLS) {
                String name = kind + ", " + tool.script() + ": " + tool.uses();
                Future<?> run = threads.submit(() -> {
                    try (var stage = new BrokerFixture(kind);
                            var folder = new TempFolder()) {
                        tool.check().run(new ToolRunner(stage, tool.mainClass(), folder.path()), stage);
                    } catch (Exception | AssertionError failure) {
                        throw new AssertionError(name + ": " + failure.getMessage(), failure);
                    }
                });
                tests.add(dynamicTest(name, run::get));
            }
        }
        return tests;
    }

    @Test
    void theManualListsTheseToolsAndTheirUses() throws Exception {
        List<String> rows = TOOLS.stream()
                .map(tool -> ClientTables.row(List.of("`" + tool.script() + "`", tool.uses())))
                .toList();

        assertThat(ClientTables.table("Kafka's tools").stream().skip(1)).containsExactlyElementsOf(rows);
    }
}
