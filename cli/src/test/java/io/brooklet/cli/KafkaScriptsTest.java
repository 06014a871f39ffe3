package io.brooklet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** KafkaScriptsIT holds what they print to what Kafka's own scripts print. */
class KafkaScriptsTest extends ClientCase {
    @Test
    void topicsAreCreatedGrownAndDeletedByPattern() {
        assertThat(run("kafka-topics --create --topic t1 --partitions 2 --replication-factor 1")
                        .ok())
                .isEqualTo("Created topic t1.\n");
        assertThat(run("kafka-topics --create --if-not-exists --topic t1").ok()).isEmpty();
        run("kafka-topics --create --topic t1").failsWith(1, "already exists");
        run("kafka-topics --alter --topic t. --partitions 3").ok();
        assertThat(run("kafka-topics --describe --topic t1").ok()).contains("\tPartitionCount: 3\t");

        run("kafka-topics --delete --topic t.*").ok();

        assertThat(run("kafka-topics --list --exclude-internal").ok()).isEqualTo("\n");
        run("kafka-topics --delete --topic t1").failsWith(1, "does not exist");
        run("kafka-topics --delete --topic t1 --if-exists").ok();
    }

    @Test
    void keysAndTombstonesGoThroughAndAGroupGoesOnWhereItStopped() {
        run(
                        "a:1\r\nb:-\nc:3\n",
                        "kafka-console-producer --topic t --property parse.key=true --property key.separator=: --property null.marker=-")
                .ok();
        String consumer =
                "kafka-console-consumer --topic t --group g --from-beginning --property print.key=true --max-messages ";

        Run first = run(consumer + 2);

        assertThat(first.ok()).isEqualTo("a\t1\nb\tnull\n");
        assertThat(first.err()).contains("Processed a total of 2 messages");
        assertThat(run(consumer + 1).ok()).isEqualTo("c\t3\n");
    }

    @Test
    void theOffsetsFormatterPrintsACommitAsJson() {
        run("a\n", "produce t").ok();
        run("groups reset g --topic t --to end").ok();

        assertThat(run("kafka-console-consumer --topic __consumer_offsets --from-beginning --timeout-ms 2000"
                                + " --formatter org.apache.kafka.tools.consumer.OffsetsMessageFormatter")
                        .ok())
                .startsWith(
                        "{\"key\":{\"type\":1,\"data\":{\"group\":\"g\",\"topic\":\"t\",\"partition\":0}},\"value\":{\"version\":")
                .contains("\"data\":{\"offset\":1,")
                .doesNotContain("expireTimestamp");
    }

    @Test
    void aConsumerStartsAtTheEndAndCreatesItsTopic() {
        assertThat(run("kafka-console-consumer --topic t --timeout-ms 1").ok()).isEmpty();
        assertThat(run("kafka-topics --list --topic t").ok()).isEqualTo("t\n");
        run("old\nolder\n", "kafka-console-producer --topic t --sync").ok();

        run("kafka-console-consumer --topic t --group g --timeout-ms 1000").ok();

        assertThat(run("kafka-console-consumer --topic t --timeout-ms 300").ok())
                .isEmpty();
        assertThat(run("kafka-console-consumer --topic t --partition 0 --offset 1 --max-messages 1")
                        .ok())
                .isEqualTo("older\n");
    }

    @Test
    void aLineWithoutItsKeyEndsTheInputAndLosesNothingBeforeIt() {
        run("a\t1\nb\nc\t3\n", "kafka-console-producer --topic t --property parse.key=true")
                .failsWith(1, "Line 2", "no key separator");

        assertThat(run("consume t --until-end").ok()).isEqualTo("1\n");
    }

    @Test
    void offsetsMoveOnlyWithExecute() {
        run("1\n2\n3\n", "produce t").ok();
        run("kafka-consumer-groups --reset-offsets --group g --topic t:0 --to-offset 2 --execute")
                .ok();

        assertThat(run("kafka-consumer-groups --reset-offsets --group g --all-topics --shift-by -1")
                        .rows())
                .endsWith("g t 0 1");

        assertThat(run("kafka-consumer-groups --describe --all-groups").rows()).endsWith("g t 0 2 3 1 - - -");
        assertThat(run("kafka-consumer-groups --delete --group g").ok()).contains("('g') was successful");
        run("kafka-consumer-groups --describe --group g").failsWith(1, "There is no group");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "kafka-topics --list --delete | exactly one of",
                "kafka-topics --alter --topic t --config a=b | only with --create",
                "kafka-topics --list --topic ( | no regular expression",
                "kafka-topics --delete --topic a b | 'b' would be lost",
                "kafka-topics --create --topic t --config a=1 b=2 | 'b=2' would be lost",
                "kafka-topics --alter --topic t --partitions 2 --delete-config a | does nothing in Kafka 4",
                "kafka-topics --list --zookeeper z | Unknown option",
                "kafka-console-consumer --topic t --key-deserializer com.example.Absent | no deserializer",
                "kafka-console-consumer --topic a,b | invalid",
                "kafka-consumer-groups --delete --group g --dry-run | only with --reset-offsets",
                "kafka-consumer-groups --reset-offsets --group g --all-topics --to-latest --execute=false | takes no value",
                "kafka-console-consumer --topic t --offset 3 | needs --partition",
                "kafka-consumer-groups --reset-offsets --group g --all-topics | --to-earliest"
            })
    void whatIsNotUnderstoodIsRefused(String command, String message) {
        run(command).failsWith(1, message);
    }

    @Test
    void everyTopicOfAListIsDeletedHoweverItIsSpaced() {
        Stream.of("a", "b", "c", "d")
                .forEach(name -> run("topics create " + name).ok());

        run("topics delete a,b --if-exists").failsWith(2, "an argument of its own");
        Run deletion = Run.of("kafka-topics", "--bootstrap-server", address(), "--delete", "--topic", "a, b,\t'c', e");

        assertThat(deletion.ok() + deletion.err()).contains("'e' does not exist");
        assertThat(run("kafka-topics --list --exclude-internal").rows()).containsExactly("d");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kafka-topics --list --command-config                       | retries=many        | retries
            kafka-consumer-groups --list --command-config              | retries=many        | retries
            kafka-broker-api-versions --command-config                 | retries=many        | retries
            kafka-console-producer --topic t --producer.config         | acks=many           | acks
            kafka-console-producer --topic t --reader-config           | parse.key=true      | no key separator
            kafka-console-consumer --topic t --consumer.config         | isolation.level=any | isolation.level
            kafka-console-consumer --topic t --formatter-config        | key.deserializer=No | no deserializer
            """)
    void aByteOrderMarkDoesNotHideAFilesFirstSetting(
            String command, String setting, String effect, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("given"), "\uFEFF" + setting + "\r\n");

        run("x\n", command + " " + file).failsWith(1, effect);
    }

    @Test
    void anOffsetsFileMayComeFromASpreadsheetAndABadRowMovesNothing(@TempDir Path folder) throws IOException {
        run("1\n2\n3\n", "produce t").ok();
        Path file = Files.writeString(folder.resolve("offsets.csv"), "\uFEFF\"t\", 0 , 2 \r\n,,\r\n\r\n");
        String reset = "kafka-consumer-groups --reset-offsets --group g --execute --from-file " + file;
        run(reset).ok();

        Files.writeString(file, "t,0,1\nt;0;1\n");
        run(reset).failsWith(1, "Line 2");

        assertThat(run("consume t -e --group g").rows()).containsExactly("3");
    }

    @Test
    void aTombstoneIsNotDeserializedAndAPropertyWithNoEffectIsNamed() {
        run("{\"value\":null}", "produce t --input json").ok();

        Run read = run("kafka-console-consumer --topic t --from-beginning --max-messages 1 --property print.keys=true"
                + " --value-deserializer org.apache.kafka.common.serialization.IntegerDeserializer");

        assertThat(read.ok()).isEqualTo("null\n");
        assertThat(read.err()).contains("'print.keys' has no effect");
    }

    @Test
    void aPartitionWithNoLeaderIsListedAndStopsAResetOfItsGroup(@TempDir Path folder) throws IOException {
        stopBroker();
        startBroker("--data-dir", folder.toString(), "--topic", "t:2");
        run("a\n", "produce t --partition 0").ok();
        run("b\n", "produce t --partition 1").ok();
        run("groups reset g --topic t --to end").ok();
        stopBroker();
        Files.delete(folder.resolve("t-1/00000000000000000000.log"));
        startBroker("--data-dir", folder.toString());

        assertThat(run("kafka-topics --describe --unavailable-partitions").rows())
                .singleElement()
                .asString()
                .contains("Partition: 1\tLeader: none");
        run("groups reset g --to beginning").failsWith(1, "t-1 has no leader");
        run("kafka-consumer-groups --reset-offsets --group g --all-topics --to-earliest --execute")
                .failsWith(1, "t-1 has no leader");
        assertThat(run("kafka-consumer-groups --describe --group g").rows()).contains("g t 0 1 1 0 - - -");
        stopBroker();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kafka-broker-api-versions --command-property default.api.timeout.ms=300",
                "kafka-consumer-groups --list --timeout 300",
                "kafka-console-consumer --topic t --timeout-ms 300",
                "kafka-console-producer --topic t --max-block-ms 300"
            })
    void aBrokerThatNeverComesIsGivenUpOn(String command) {
        String address = address();
        stopBroker();

        Run.of((command + " --bootstrap-server " + address).split(" ")).failsWith(1, "No broker can be reached");
    }

    @Test
    void aDateThatDoesNotExistResetsNothing() {
        run("a", "produce t").ok();

        run("kafka-consumer-groups --reset-offsets --group g --topic t --to-datetime 2026-11-31T00:00:00.000 --execute")
                .failsWith(1, "--to-datetime");

        assertThat(run("groups").rows()).isEmpty();
    }
}
