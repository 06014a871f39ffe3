package io.brooklet.admin.operation;

import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.LeaderClient;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.schema.RegisteredSchemas;
import io.brooklet.broker.schema.SchemaIdValidator;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.validation.BatchValidator;
import io.brooklet.storage.validation.ValidationResult;
import io.brooklet.time.Clock;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.Failure;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.compression.Compression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Appends records without a producer, after the same validation as Produce. Each record is a batch of its own. */
record RecordWriter(TopicAdmin topics, LeaderClient leaders, RegisteredSchemas schemas, Clock clock) {
    private record Checked(int partition, RecordBatch batch) {}

    /** Checks them all before it creates the topic or stores any, and returns them with their partitions, offsets and timestamps. */
    List<PartitionedRecord> write(String topic, List<PartitionedRecord> records) {
        if (Topic.isInternal(topic)) {
            throw OperationException.invalid("topic", "Only the broker can write to an internal topic.");
        }

        BrokerSettings settings = topics.settings();
        if (topics.partitions().topic(topic) == null && settings.flag(BrokerSetting.AUTO_CREATE_TOPICS_ENABLE)) {
            checkAll(
                    records,
                    settings.integer(BrokerSetting.NUM_PARTITIONS),
                    new TopicSettings(Map.of(), settings).logConfig());
            topics.createIfAbsent(new BrokerSpec.TopicSpec(topic, BrokerSpec.DEFAULT_PARTITIONS, Map.of()));
        }
        HostedTopic hosted = topics.find(topic);
        List<Checked> checked = checkAll(
                records,
                hosted.topic().partitionCount(),
                new TopicSettings(hosted.topic().settings(), settings).logConfig());
        SchemaIdValidator schemaIds = Await.of(SchemaIdValidator.of(hosted.topic(), schemas));
        for (int i = 0; i < checked.size(); i++) {
            requireOnline(hosted, checked.get(i).partition);
            accepted(schemaIds.validate(checked.get(i).batch), "records[" + i + "]");
        }
        var stored = new ArrayList<PartitionedRecord>();
        for (Checked each : checked) {
            var id = new TopicIdPartition(hosted.topic().id(), each.partition);
            Await.valueOf(leaders.append(id, each.batch, Partition.OWN_WRITE_TIMEOUT_MS));
            stored.add(
                    new PartitionedRecord(each.partition, each.batch.records().get(0)));
        }
        return stored;
    }

    /** In a cluster, the leader decides, whatever has become of this node's replica. */
    private void requireOnline(HostedTopic hosted, int index) {
        if (!topics.settings().isCluster() || !hosted.topic().hasPartition(index)) {
            TopicAdmin.partition(hosted, index);
        }
    }

    private List<Checked> checkAll(List<PartitionedRecord> records, int partitionCount, LogConfig config) {
        var checked = new ArrayList<Checked>();
        for (PartitionedRecord each : records) {
            checked.add(check(each, partitionCount, config, "records[" + checked.size() + "]"));
        }
        return checked;
    }

    private Checked check(PartitionedRecord wanted, int partitionCount, LogConfig config, String field) {
        LogRecord record = wanted.record();
        Bytes key = record.key();
        int index = wanted.partition();
        if (index == PartitionedRecord.ANY_PARTITION) {
            index = key == null ? 0 : KeyPartitioner.partitionOf(key, partitionCount);
        } else if (index >= partitionCount) {
            throw OperationException.invalid(
                    field + ".partition", "No record was written, because the topic has no partition " + index + ".");
        }
        long nowMs = clock.wallMs();
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel());
        builder.add(new LogRecord(
                0, record.timestampMs() < 0 ? nowMs : record.timestampMs(), key, record.value(), record.headers()));
        ValidationResult validation = new BatchValidator(config, nowMs, clock.advancedMs(), BatchValidator.UNLIMITED)
                .validate(builder.build().bytes());
        return new Checked(index, accepted(validation, field));
    }

    private static RecordBatch accepted(ValidationResult validation, String field) {
        if (validation instanceof ValidationResult.Refused refused) {
            Failure reason = refused.faults().isEmpty()
                    ? refused.failure()
                    : refused.faults().get(0).failure();
            throw OperationException.invalid(
                    field, "No record was written, because " + field + " is refused. " + reason.message());
        }
        return ((ValidationResult.Accepted) validation).batch();
    }
}
