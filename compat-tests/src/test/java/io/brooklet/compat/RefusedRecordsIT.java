package io.brooklet.compat;

import static io.brooklet.compat.fixture.SecuredBroker.GUEST;
import static io.brooklet.compat.fixture.SecuredBroker.passwordOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.cli.InProcess;
import io.brooklet.compat.fixture.Acls;
import io.brooklet.compat.harness.ToolRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * {@code produce} and the console producer stop at the line of a refused record, with all before it stored and none after it. Each
 * test runs for a user who can read the topic's limits, and for one who may only write.
 */
class RefusedRecordsIT extends SecuredScenario {
    private static final Map<String, String> SMALL = Map.of("max.message.bytes", "2000");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            produce TOPIC
            produce TOPIC --command-property acks=0
            produce TOPIC --command-property enable.idempotence=false --command-property linger.ms=5000
            kafka-console-producer --topic TOPIC
            kafka-console-producer --topic TOPIC --request-required-acks 0 --batch-size 100000
            kafka-console-producer --topic TOPIC --compression-codec gzip
            """)
    void aLineThatIsTooLargeEndsTheInput(String command) throws Exception {
        assertRefused(SMALL, command, List.of("a", "b", noise(3_000), "c"), 3, "is too large");
    }

    @Test
    void theLimitIsExactAndAShortLineBesideTheLongestIsStored() throws Exception {
        String longest = noise(1_930);
        List<String> lines = List.of(longest, "a", longest, "", longest, "b", longest + "x", "c");

        assertRefused(SMALL, "produce TOPIC", lines, 7, "is too large");
    }

    @Test
    void manyLinesThatFitOnlyInSmallBatchesKeepTheirOrder() throws Exception {
        List<String> lines = Stream.concat(IntStream.range(0, 300).mapToObj(i -> "line " + i), Stream.of(noise(400)))
                .toList();

        assertRefused(
                Map.of("max.message.bytes", "300"),
                "produce TOPIC --command-property acks=1",
                lines,
                301,
                "is too large");
    }

    @Test
    void compressionCountsAndSoDoesTheTopicsUndoingOfIt() throws Exception {
        String command = "produce TOPIC --command-property compression.type=gzip";
        String squeezable = "x".repeat(5_000);

        assertRefused(SMALL, command, List.of(squeezable, "a", noise(6_000), "b"), 3, "is too large");
        assertRefused(
                Map.of("max.message.bytes", "2000", "compression.type", "uncompressed"),
                command,
                List.of("a", squeezable, "b"),
                2,
                "is too large");
    }

    @Test
    void aRecordMustFitASegmentAndTheClientsOwnLimits() throws Exception {
        List<String> lines = List.of("a", "x".repeat(1_100_000), "b");
        Map<String, String> roomy = Map.of("max.message.bytes", "2000000");

        assertRefused(
                Map.of("max.message.bytes", "2000000", "segment.bytes", "1048576"),
                "produce TOPIC",
                lines,
                2,
                "is too large");
        assertRefused(roomy, "produce TOPIC --command-property max.request.size=5000", lines, 2, "max.request.size");
        assertRefused(roomy, "kafka-console-producer --topic TOPIC --max-memory-bytes 5000", lines, 2, "buffer.memory");
    }

    @Test
    void aCompactedTopicRefusesALineWithoutAKey() throws Exception {
        assertRefused(
                Map.of("cleanup.policy", "compact"),
                "produce TOPIC --key-separator :",
                List.of("k:a", "k:b", ":c", "k:d"),
                3,
                "key");
    }

    @Test
    void aTimestampFromTheFutureIsRefused() throws Exception {
        String good = "{\"timestamp\":1000000000000,\"value\":\"a\"}";
        String bad = good.replace(":1", ":9");

        assertRefused(
                Map.of("retention.ms", "-1"),
                "produce TOPIC --input json",
                List.of(good, good, bad, good),
                3,
                "imestamp");
    }

    private void assertRefused(
            Map<String, String> settings, String command, List<String> lines, int line, String phrase)
            throws Exception {
        for (boolean asGuest : List.of(false, true)) {
            var partition = newPartition(settings);
            String topic = partition.topic().name();
            var words = new ArrayList<>(List.of(command.replace("TOPIC", topic).split(" ")));
            words.addAll(List.of("--bootstrap-server", asGuest ? secured.address("SASL_PLAINTEXT") : broker.address()));
            if (asGuest) {
                new Acls(clients.admin()).allow(GUEST, AclOperation.WRITE, ResourceType.TOPIC, topic);
                secured.logIn("SASL_PLAINTEXT", "PLAIN", GUEST, passwordOf(GUEST))
                        .forEach((name, value) -> words.addAll(List.of("--command-property", name + "=" + value)));
            }

            ToolRun run = InProcess.run(words, String.join("\n", lines) + "\n");

            assertThat(run.errors())
                    .as("as a guest: %s", asGuest)
                    .contains("line " + line + " ", phrase)
                    .endsWith("Records stored: " + (line - 1) + "." + System.lineSeparator());
            assertThat(run.exitCode()).isEqualTo(1);
            assertThat(partition.values()).hasSize(line - 1);
            if (!command.matches(".*--(key-separator|input).*")) {
                assertThat(partition.values()).isEqualTo(lines.subList(0, line - 1));
            }
        }
    }

    /** Text that hardly compresses. */
    private static String noise(int length) {
        return new Random(length)
                .ints(length, '!', '~')
                .mapToObj(Character::toString)
                .collect(joining());
    }
}
