package io.brooklet.compat.matrix;

import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import java.util.List;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.RecordBatch;

/** The tools for topics, their records and their readers. */
final class RecordTools {
    static final List<Tool> ALL = List.of(
            new Tool("kafka-topics", "TopicCommand", "create, alter, describe, list, delete", RecordTools::topics),
            new Tool("kafka-console-producer", "ConsoleProducer", "keys, a codec", RecordTools::consoleProducer),
            new Tool(
                    "kafka-console-consumer",
                    "consumer.ConsoleConsumer",
                    "a group that resumes and commits",
                    RecordTools::consoleConsumer),
            new Tool(
                    "kafka-consumer-groups",
                    "consumer.group.ConsumerGroupCommand",
                    "describe, reset offsets, delete",
                    RecordTools::groups),
            new Tool("kafka-get-offsets", "GetOffsetShell", "by time", RecordTools::offsets),
            new Tool("kafka-delete-records", "DeleteRecordsCommand", "up to an offset", RecordTools::deleteRecords),
            new Tool("kafka-log-dirs", "LogDirsCommand", "a topic's size", RecordTools::logDirs),
            new Tool(
                    "kafka-producer-perf-test",
                    "ProducerPerformance",
                    "in transactions",
                    RecordTools::producerPerformance),
            new Tool(
                    "kafka-consumer-perf-test", "ConsumerPerformance", "in a group", RecordTools::consumerPerformance));

    private RecordTools() {}

    private static void topics(ToolRunner terminal, BrokerFixture stage) throws Exception {
        String topic = unique("topic");
        terminal.run("--create --topic %s --partitions 2 --config retention.ms=7200000", topic);
        stage.topics.await(topic, 2);
        terminal.run("--alter --topic %s --partitions 3", topic);
        var id = stage.topics.await(topic, 3).id();

        List<String> described = terminal.run("--describe --topic %s", topic);
        assertThat(described).hasSize(4);
        assertThat(described.get(0))
                .contains("TopicId: " + id, "PartitionCount: 3 ReplicationFactor: 1", "retention.ms=7200000");
        assertThat(described.get(3)).startsWith("Topic: " + topic + " Partition: 2 Leader: 1 Replicas: 1 Isr: 1");
        assertThat(terminal.run("--list")).contains(topic, "__consumer_offsets");

        terminal.run("--delete --topic %s", topic);
        stage.topics.awaitGone(topic);
    }

    private static void consoleProducer(ToolRunner terminal, BrokerFixture stage) throws Exception {
        RawPartition partition = stage.newPartition(1);
        terminal.runWithInput(
                "a\tfirst\nb\tsecond\n",
                "--topic %s --compression-codec zstd --reader-property parse.key=true",
                partition.topic().name());

        assertThat(partition.values()).containsExactly("first", "second");
        assertThat(partition.batches()).extracting(RecordBatch::compressionType).containsOnly(CompressionType.ZSTD);
    }

    private static void consoleConsumer(ToolRunner terminal, BrokerFixture stage) throws Exception {
        RawPartition partition = stage.newPartitionWith("read", "unread", "last");
        String group = unique("group");
        stage.commit(group, partition, 1);

        assertThat(terminal.run(
                        "--topic %s --group %s --max-messages 2",
                        partition.topic().name(), group))
                .containsExactly("unread", "last");
        stage.awaitCommitted(group, partition, 3);
    }

    private static void groups(ToolRunner terminal, BrokerFixture stage) throws Exception {
        RawPartition partition = stage.newPartitionWith("one", "two", "three");
        String group = unique("group");
        stage.commit(group, partition, 1);

        assertThat(terminal.run("--describe --group %s", group))
                .contains(group + " " + partition.topic().name() + " 0 1 3 2 - - -");
        terminal.run("--reset-offsets --group %s --all-topics --shift-by 1 --execute", group);
        stage.awaitCommitted(group, partition, 2);
        terminal.run("--delete --group %s", group);
        assertThat(stage.admin().listGroups().all().get())
                .noneMatch(listed -> listed.groupId().equals(group));
    }

    private static void offsets(ToolRunner terminal, BrokerFixture stage) throws Exception {
        RawPartition partition = stage.newPartition(1);
        partition.append(Batches.at(CompressionType.NONE, 10, 20, 30));
        String topic = partition.topic().name();

        assertThat(terminal.run("--topic %s --time %d", topic, Batches.T0 + 15)).containsExactly(topic + ":0:1");
    }

    private static void deleteRecords(ToolRunner terminal, BrokerFixture stage) throws Exception {
        RawPartition partition = stage.newPartitionWith("one", "two", "three");
        String topic = partition.topic().name();
        String offsets = terminal.json("{'version':1,'partitions':[{'topic':'%s','partition':0,'offset':2}]}", topic);

        assertThat(terminal.run("--offset-json-file %s", offsets))
                .contains("partition: " + topic + "-0 low_watermark: 2");
        assertThat(partition.startOffset()).isEqualTo(2);
    }

    private static void logDirs(ToolRunner terminal, BrokerFixture stage) throws Exception {
        RawPartition partition = stage.newPartitionWith("one", "two");
        String topic = partition.topic().name();

        assertThat(terminal.run("--describe --topic-list %s", topic))
                .last()
                .asString()
                .contains(
                        "\"logDir\":\"" + stage.broker.process().dataFolder() + "\"",
                        "\"partition\":\"" + topic + "-0\"",
                        "\"size\":" + partition.batches().get(0).sizeInBytes());
    }

    private static void producerPerformance(ToolRunner terminal, BrokerFixture stage) throws Exception {
        RawPartition partition = stage.newPartition(1);
        List<String> output = terminal.run(
                "--topic %s --num-records 1000 --record-size 100 --throughput -1 --transactional-id %s",
                partition.topic().name(), unique("transactional"));

        assertThat(output).last().asString().startsWith("1000 records sent");
        eventually()
                .untilAsserted(
                        () -> assertThat(stage.clients.readCommitted(partition)).hasSize(1_000));
    }

    private static void consumerPerformance(ToolRunner terminal, BrokerFixture stage) throws Exception {
        RawPartition partition = stage.newPartitionWith("record ".repeat(1_000).split(" "));
        List<String> output = terminal.run(
                "--topic %s --num-records 1000 --timeout 45000",
                partition.topic().name());

        int column = List.of(output.get(0).split(", ")).indexOf("data.consumed.in.nMsg");
        assertThat(output.get(1).split(", ")[column]).isEqualTo("1000");
    }
}
