package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.harness.Checkout;
import io.brooklet.compat.harness.ClassPath;
import java.nio.file.Path;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** kafka-clients from before and just after record batches, each in a JVM of its own. */
@Tag("full")
class OldJavaClientsIT extends LegacyScenario {

    @ParameterizedTest
    @ValueSource(strings = {"clients-0.10", "clients-0.11"})
    void anOldClientProducesWithEachCodecAndConsumesInAGroup(String classPath) throws Exception {
        var partition = newOldPartition();
        append(partition, Batches.of(CompressionType.LZ4, "from a", "new client"));
        String program = Checkout.root()
                .resolve("compat-tests/src/test/programs/OldJavaClient.java")
                .toString();

        String output = new ClassPath(classPath)
                .run(program, broker.address(), partition.topic(), "6")
                .outputOrThrow();

        assertThat(output.lines())
                .containsExactly("0 from a", "1 new client", "2 none", "3 gzip", "4 snappy", "5 lz4", "committed 6");
        assertThat(stored(partition))
                .extracting(batch -> batch.compressionType().name)
                .containsExactly("lz4", "none", "gzip", "snappy", "lz4");
    }

    @Test
    void theFirstClientWithTransactionsCommitsAbortsAndReadsCommitted() throws Exception {
        var partition = newOldPartition();
        Path program = Checkout.root().resolve("compat-tests/src/test/programs/OldTransactionalClient.java");

        String output = new ClassPath("clients-0.11")
                .run(program.toString(), broker.address(), partition.topic())
                .outputOrThrow();

        assertThat(output.lines()).containsExactly("0 first", "4 last");
        awaitStableOffset(partition, 4);
    }
}
