package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.harness.Checkout;
import io.brooklet.compat.harness.ToolRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** kafka-python, with transactions and when told that the broker is an old release. It needs Python 3 and pip. */
@Tag("full")
class KafkaPythonIT extends LegacyScenario {
    private static final String VERSION = "2.2.15";
    private static final Path LIBRARY = Checkout.root().resolve("compat-tests/target/kafka-python-" + VERSION);

    @BeforeAll
    static void install() throws Exception {
        if (!Files.isDirectory(LIBRARY.resolve("kafka"))) {
            ToolRun.of(List.of(
                            "python3",
                            "-m",
                            "pip",
                            "install",
                            "--no-deps",
                            "--target=" + LIBRARY,
                            "kafka-python==" + VERSION))
                    .outputOrThrow();
        }
    }

    /** These releases have, in turn, versions 0 to 3 of Fetch. */
    @ParameterizedTest
    @ValueSource(strings = {"0.8.2", "0.9", "0.10.0", "0.10.1"})
    void itProducesConsumesAndCommitsInThatReleasesVersions(String release) throws Exception {
        var partition = newOldPartition();
        append(partition, Batches.of(CompressionType.GZIP, "from a", "new client"));
        Path program = Checkout.root().resolve("compat-tests/src/test/programs/old_python_client.py");

        String output = ToolRun.of(List.of(
                        "python3",
                        program.toString(),
                        LIBRARY.toString(),
                        release,
                        broker.address(),
                        partition.topic(),
                        "4"))
                .outputOrThrow();

        assertThat(output.lines()).containsExactly("0 from a", "1 new client", "2 none", "3 gzip", "committed 4");
        assertThat(stored(partition))
                .extracting(batch -> batch.compressionType().name)
                .containsExactly("gzip", "none", "gzip");
    }

    @Test
    void itCommitsAbortsAndReadsCommitted() throws Exception {
        var partition = newOldPartition();
        Path program = Checkout.root().resolve("compat-tests/src/test/programs/transactional_python_client.py");

        String output = ToolRun.of(
                        List.of("python3", program.toString(), LIBRARY.toString(), broker.address(), partition.topic()))
                .outputOrThrow();

        assertThat(output.lines()).containsExactly("0 first", "4 last");
        awaitStableOffset(partition, 4);
    }
}
