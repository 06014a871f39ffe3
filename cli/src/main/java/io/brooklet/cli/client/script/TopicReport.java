package io.brooklet.cli.client.script;

import static io.brooklet.cli.client.TopicOperations.hasLeader;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The lines of {@code kafka-topics --describe}, and the options that choose among them. */
final class TopicReport {
    @Option(
            names = "--topics-with-overrides",
            description = "Only topics that have settings, without their partitions.")
    boolean withOverrides;

    @Option(names = "--unavailable-partitions", description = "Only partitions that have no leader.")
    boolean unavailable;

    @Option(names = "--under-replicated-partitions", description = "Only partitions with a replica out of sync.")
    boolean underReplicated;

    @Option(
            names = "--under-min-isr-partitions",
            description = "Only those with fewer in sync than min.insync.replicas.")
    boolean underMinIsr;

    @Option(names = "--at-min-isr-partitions", description = "Only those with exactly that many in sync.")
    boolean atMinIsr;

    void check(boolean describe) {
        KafkaScript.require(
                describe || !(withOverrides || choosesPartitions()),
                "--topics-with-overrides and the options that choose partitions go only with --describe.");
        KafkaScript.require(
                !(withOverrides && choosesPartitions()),
                "--topics-with-overrides does not go with the options that choose partitions.");
    }

    List<String> linesOf(TopicDescription topic, Config config) {
        String overrides = config.entries().stream()
                .filter(entry -> !entry.isDefault())
                .map(entry -> entry.name() + "=" + entry.value())
                .collect(joining(","));
        var lines = new ArrayList<String>();
        if (withOverrides ? !overrides.isEmpty() : !choosesPartitions()) {
            lines.add("Topic: " + topic.name() + "\tTopicId: " + topic.topicId() + "\tPartitionCount: "
                    + topic.partitions().size() + "\tReplicationFactor: "
                    + topic.partitions().get(0).replicas().size() + "\tConfigs: " + overrides);
        }
        for (TopicPartitionInfo each : topic.partitions()) {
            if (choosesPartitions() ? isChosen(each, config) : !withOverrides) {
                lines.add("\tTopic: " + topic.name() + "\tPartition: " + each.partition() + "\tLeader: "
                        + (hasLeader(each) ? each.leader().idString() : "none") + "\tReplicas: "
                        + ids(each.replicas()) + "\tIsr: " + ids(each.isr()) + "\tElr: " + ids(each.elr())
                        + "\tLastKnownElr: " + ids(each.lastKnownElr()));
            }
        }
        return lines;
    }

    private boolean choosesPartitions() {
        return unavailable || underReplicated || underMinIsr || atMinIsr;
    }

    private boolean isChosen(TopicPartitionInfo partition, Config config) {
        int inSync = partition.isr().size();
        int minIsr = Integer.parseInt(config.get("min.insync.replicas").value());
        return (unavailable && !hasLeader(partition))
                || (underReplicated && inSync < partition.replicas().size())
                || (underMinIsr && (inSync < minIsr || !hasLeader(partition)))
                || (atMinIsr && inSync == minIsr);
    }

    private static String ids(@Nullable List<Node> nodes) {
        return nodes == null ? "N/A" : nodes.stream().map(Node::idString).collect(joining(","));
    }
}
