package io.brooklet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.cli.text.Streams.Kind;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** KafkaScriptsIT holds what they print to what Kafka's own scripts print. */
class KafkaScriptsTest extends ClientCase {
    @Test
    void topicsAreCreatedGrownAndDeletedByPattern() {
        assertThat(script("", "kafka-topics --create --topic t1 --partitions 2 --replication-factor 1")
                        .ok())
                .isEqualTo("Created topic t1.\n");
        assertThat(script("", "kafka-topics --create --if-not-exists --topic t1")
                        .ok())
                .isEmpty();
        script("", "kafka-topics --create --topic t1").failsWith(1, "already exists");
        script("", "kafka-topics --alter --topic t. --partitions 3").ok();
        assertThat(script("", "kafka-topics --describe --topic t1").ok()).contains("\tPartitionCount: 3\t");

        script("", "kafka-topics --delete --topic t.*").ok();

        assertThat(script("", "kafka-topics --list --exclude-internal").ok()).isEqualTo("\n");
        script("", "kafka-topics --delete --topic t1").failsWith(1, "does not exist");
        script("", "kafka-topics --delete --topic t1 --if-exists").ok();
    }

    @Test
    void keysAndTombstonesGoThroughAndAGroupGoesOnWhereItStopped() {
        script(
                        "a:1\r\nb:-\nc:3\n",
                        "kafka-console-producer --topic t --property parse.key=true --property key.separator=: --property null.marker=-")
                .ok();
        String consumer =
                "kafka-console-consumer --topic t --group g --from-beginning --property print.key=true --max-messages ";

        Run first = script("", consumer + 2);

        assertThat(first.ok()).isEqualTo("a\t1\nb\tnull\n");
        assertThat(first.err()).contains("Processed a total of 2 messages");
        assertThat(script("", consumer + 1).ok()).isEqualTo("c\t3\n");
    }

    @Test
    void aConsumerStartsAtTheEndAndCreatesItsTopic() {
        assertThat(script("", "kafka-console-consumer --topic t --timeout-ms 1").ok())
                .isEmpty();
        assertThat(script("", "kafka-topics --list --topic t").ok()).isEqualTo("t\n");
        script("old\nolder\n", "kafka-console-producer --topic t --sync").ok();

        script("", "kafka-console-consumer --topic t --group g --timeout-ms 1000")
                .ok();

        assertThat(script("", "kafka-console-consumer --topic t --timeout-ms 300")
                        .ok())
                .isEmpty();
        assertThat(script("", "kafka-console-consumer --topic t --partition 0 --offset 1 --max-messages 1")
                        .ok())
                .isEqualTo("older\n");
    }

    @Test
    void aLineWithoutItsKeyEndsTheInputAndLosesNothingBeforeIt() {
        script("a\t1\nb\nc\t3\n", "kafka-console-producer --topic t --property parse.key=true")
                .failsWith(1, "Line 2", "no key separator");

        assertThat(run("consume t --until-end").ok()).isEqualTo("1\n");
    }

    @Test
    void offsetsMoveOnlyWithExecute() {
        run("1\n2\n3\n", "produce t").ok();
        script("", "kafka-consumer-groups --reset-offsets --group g --topic t:0 --to-offset 2 --execute")
                .ok();

        assertThat(script("", "kafka-consumer-groups --reset-offsets --group g --all-topics --shift-by -1")
                        .rows())
                .endsWith("g t 0 1");

        assertThat(script("", "kafka-consumer-groups --describe --all-groups").rows())
                .endsWith("g t 0 2 3 1 - - -");
        assertThat(script("", "kafka-consumer-groups --delete --group g").ok()).contains("('g') was successful");
        script("", "kafka-consumer-groups --describe --group g").failsWith(1, "There is no group");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "kafka-topics --list --delete | exactly one of",
                "kafka-topics --alter --topic t --config a=b | only with --create",
                "kafka-topics --list --topic ( | no regular expression",
                "kafka-console-producer --topic t --property parse.headers=true | is not supported",
                "kafka-console-consumer --topic t --offset 3 | needs --partition",
                "kafka-consumer-groups --reset-offsets --group g --all-topics | --to-earliest"
            })
    void whatIsNotUnderstoodIsRefused(String command, String message) {
        script("", command).failsWith(1, message);
    }

    @Test
    void aBrokerThatNeverComesIsGivenUpOn() {
        String address = address();
        stopBroker();

        Run.of(
                        "kafka-broker-api-versions",
                        "--bootstrap-server",
                        address,
                        "--command-property",
                        "default.api.timeout.ms=300")
                .failsWith(1, "No broker can be reached");
    }

    private Run script(String input, String command) {
        return Run.of(
                input.getBytes(UTF_8),
                Kind.PIPE,
                new ByteArrayOutputStream(),
                List.of((command + " --bootstrap-server " + address()).split(" ")));
    }
}
