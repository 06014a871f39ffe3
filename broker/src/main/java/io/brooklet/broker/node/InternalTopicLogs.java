package io.brooklet.broker.node;

import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.PartitionShardLog;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.SimulationSettings;
import io.brooklet.broker.settings.TopicSetting;
import io.brooklet.coordinator.metadata.MetadataStateMachine.TopicDefinition;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.time.Clock;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates the internal topics that hold the coordinators' state, and opens their partitions as shard logs. */
public record InternalTopicLogs(Partitions partitions, BrokerSettings settings) {
    static final Spec OFFSETS = new Spec(
            Topic.CONSUMER_OFFSETS,
            "producer",
            BrokerSetting.OFFSETS_TOPIC_NUM_PARTITIONS,
            BrokerSetting.OFFSETS_TOPIC_SEGMENT_BYTES);
    static final Spec TRANSACTIONS = new Spec(
            Topic.TRANSACTION_STATE,
            "uncompressed",
            BrokerSetting.TRANSACTION_STATE_LOG_NUM_PARTITIONS,
            BrokerSetting.TRANSACTION_STATE_LOG_SEGMENT_BYTES);

    static final Spec SHARES = new Spec(
            Topic.SHARE_GROUP_STATE,
            "producer",
            BrokerSetting.SHARE_STATE_NUM_PARTITIONS,
            BrokerSetting.SHARE_STATE_SEGMENT_BYTES);

    /** The count is fixed at the first start, so it leaves room for a cluster to grow. */
    private static final int PARTITIONS_IN_A_CLUSTER = 12;

    private static final Logger LOG = LoggerFactory.getLogger(InternalTopicLogs.class);

    /** One internal topic, and the broker settings that configure it. */
    record Spec(String name, String compression, BrokerSetting partitionCount, BrokerSetting segmentBytes) {}

    /** Each internal topic's partition count and settings at its creation, by name. By default each simulated broker leads one partition. */
    public static Map<String, TopicDefinition> shapes(BrokerSettings settings) {
        var shapes = new LinkedHashMap<String, TopicDefinition>();
        for (Spec spec : List.of(OFFSETS, TRANSACTIONS, SHARES)) {
            shapes.put(
                    spec.name,
                    new TopicDefinition(
                            settings.isGiven(spec.partitionCount)
                                    ? settings.integer(spec.partitionCount)
                                    : settings.isCluster() ? PARTITIONS_IN_A_CLUSTER : settings.brokerCount(),
                            Map.of(
                                    TopicSetting.CLEANUP_POLICY.key(),
                                    "compact",
                                    TopicSetting.COMPRESSION_TYPE.key(),
                                    spec.compression,
                                    TopicSetting.SEGMENT_BYTES.key(),
                                    Integer.toString(settings.integer(spec.segmentBytes)))));
        }
        return shapes;
    }

    /** They are created together, since each change to the topics costs a sync. */
    void createMissing(Controller controller) {
        var missing = new ArrayList<Controller.NewTopic>();
        shapes(settings).forEach((name, shape) -> {
            if (partitions.topic(name) == null) {
                missing.add(new Controller.NewTopic(
                        name, Result.ok(shape), new SimulationSettings(settings).replicationFactorOf(name)));
            }
        });
        if (!missing.isEmpty()) {
            controller.create(missing, false).join();
        }
    }

    /** Keys are placed by the number of partitions, so the first start fixes it. */
    List<ShardLog> logsOf(Spec spec, Clock clock) throws IOException {
        if (!(partitions.find(spec.name) instanceof Result.Ok<HostedTopic> hosted)) {
            throw new IOException(
                    settings.isCluster()
                            ? "No majority of the nodes could store the internal topics: see their logs, and start this one again."
                            : "The data directory cannot be written to: make room on its disk, or choose another with --data-dir.");
        }
        int actual = hosted.value().topic().partitionCount();
        if (actual != settings.integer(spec.partitionCount) && settings.isGiven(spec.partitionCount)) {
            LOG.warn("{} has no effect: this data directory was started with {}.", spec.partitionCount.key(), actual);
        }
        var logs = new ArrayList<ShardLog>();
        for (int index = 0; index < actual; index++) {
            var id = new TopicPartition(spec.name, index);
            logs.add(new PartitionShardLog(() -> partitions.replica(id), clock));
        }
        return logs;
    }
}
