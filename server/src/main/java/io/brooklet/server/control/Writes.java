package io.brooklet.server.control;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.server.node.Node;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.TopicSettings;
import io.brooklet.storage.admission.BatchValidator;
import io.brooklet.storage.admission.Verdict;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.time.Clock;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.Failure;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.compression.Compression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Stores records as a producer's would be, after the same checks. Each is a batch of its own. */
record Writes(Node node, Clock clock) {
    private record Checked(int partition, RecordBatch batch) {}

    /** Checks them all before it creates the topic or stores any, and returns them with their partitions, offsets and timestamps. */
    List<PlacedRecord> write(String topic, List<PlacedRecord> records) {
        if (Topic.isInternal(topic)) {
            throw ControlException.invalid("topic", "Only the broker can write to an internal topic.");
        }
        var topics = new Topics(node);
        BrokerSettings settings = node.partitions().settings();
        if (node.partitions().topic(topic) == null && settings.flag(BrokerSetting.AUTO_CREATE_TOPICS_ENABLE)) {
            checkAll(
                    records,
                    settings.integer(BrokerSetting.NUM_PARTITIONS),
                    new TopicSettings(Map.of(), settings).logConfig());
            topics.createIfAbsent(topic);
        }
        HostedTopic hosted = topics.find(topic);
        List<Checked> checked = checkAll(
                records,
                hosted.topic().partitionCount(),
                new TopicSettings(hosted.topic().settings(), settings).logConfig());
        checked.forEach(each -> Topics.partition(hosted, each.partition));
        var stored = new ArrayList<PlacedRecord>();
        for (Checked each : checked) {
            Outcomes.valueOf(node.appendAtLeader(Topics.partition(hosted, each.partition), each.batch));
            stored.add(new PlacedRecord(each.partition, each.batch.records().get(0)));
        }
        return stored;
    }

    private List<Checked> checkAll(List<PlacedRecord> records, int partitionCount, LogConfig config) {
        var checked = new ArrayList<Checked>();
        for (PlacedRecord each : records) {
            checked.add(check(each, partitionCount, config, "records[" + checked.size() + "]"));
        }
        return checked;
    }

    private Checked check(PlacedRecord wanted, int partitionCount, LogConfig config, String field) {
        LogRecord record = wanted.record();
        Bytes key = record.key();
        int index = wanted.partition();
        if (index == PlacedRecord.ANY_PARTITION) {
            index = key == null ? 0 : KeyPartitioner.partitionOf(key, partitionCount);
        } else if (index >= partitionCount) {
            throw ControlException.invalid(
                    field + ".partition", "No record was written, because the topic has no partition " + index + ".");
        }
        long nowMs = clock.wallMs();
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel());
        builder.add(new LogRecord(
                0, record.timestampMs() < 0 ? nowMs : record.timestampMs(), key, record.value(), record.headers()));
        Verdict verdict = new BatchValidator(config, nowMs, BatchValidator.UNLIMITED)
                .validate(builder.build().bytes());
        if (verdict instanceof Verdict.Refused refused) {
            Failure reason = refused.faults().isEmpty()
                    ? refused.failure()
                    : refused.faults().get(0).failure();
            throw ControlException.invalid(
                    field, "No record was written, because " + field + " is refused. " + reason.message());
        }
        return new Checked(index, ((Verdict.Accepted) verdict).batch());
    }
}
