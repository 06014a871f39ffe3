package io.brooklet.admin.inspect;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.broker.settings.Endpoint;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cluster's nodes and Raft groups as this node sees them, for the admin API. A single broker has no Raft groups. */
public record ClusterDetail(int nodeId, List<Member> nodes, List<RaftGroup> groups) {
    /**
     * A node.
     *
     * @param voter whether it votes on the metadata
     * @param addresses empty unless it is serving
     * @param replicas how many partitions it has, the internal topics' too
     * @param leaders how many of them it leads
     */
    public record Member(int id, boolean voter, boolean serving, List<String> addresses, int replicas, int leaders) {}

    /**
     * Partitions that share their leader.
     *
     * @param coordinates the internal topics that have a partition in it
     */
    public record RaftGroup(
            String name,
            @Nullable Integer leader,
            int epoch,
            int partitions,
            List<String> coordinates,
            List<ReplicaProgress> replicas) {}

    /** See {@link Quorum.ReplicaProgress}. */
    public record ReplicaProgress(int nodeId, boolean inSync, long lagEntries) {}

    public static ClusterDetail of(ClusterView cluster, TopicCatalog topics) {
        Leadership leadership = cluster.leadership();
        var addresses = new HashMap<Integer, List<String>>();
        leadership
                .nodes()
                .forEach(each -> addresses.put(
                        each.id(),
                        each.endpoints().values().stream()
                                .map(Endpoint::toString)
                                .sorted()
                                .toList()));
        var replicas = new HashMap<Integer, Integer>();
        var leaders = new HashMap<Integer, Integer>();
        for (Topic topic : topics.topics()) {
            for (int index = 0; index < topic.partitionCount(); index++) {
                Leadership.Leader leader = leadership.leaderOf(new TopicPartition(topic.name(), index));
                leader.replicas().forEach(id -> replicas.merge(id, 1, Integer::sum));
                leaders.merge(leader.nodeId(), 1, Integer::sum);
            }
        }
        Quorum quorum = cluster.quorum();
        List<Integer> voters = quorum == null
                ? leadership.nodeIds()
                : quorum.groups().get(0).leader().replicas();
        return new ClusterDetail(
                leadership.localNodeId(),
                leadership.nodeIds().stream()
                        .map(id -> new Member(
                                id,
                                voters.contains(id),
                                addresses.containsKey(id),
                                addresses.getOrDefault(id, List.of()),
                                replicas.getOrDefault(id, 0),
                                leaders.getOrDefault(id, 0)))
                        .toList(),
                quorum == null ? List.of() : groupsOf(quorum, topics));
    }

    private static List<RaftGroup> groupsOf(Quorum quorum, TopicCatalog topics) {
        var topicsByGroup = new HashMap<String, List<String>>();
        for (Topic topic : topics.topics()) {
            for (int index = 0; index < topic.partitionCount(); index++) {
                topicsByGroup
                        .computeIfAbsent(
                                quorum.nameOfGroup(new TopicPartition(topic.name(), index)), first -> new ArrayList<>())
                        .add(topic.name());
            }
        }
        return quorum.groups().stream()
                .map(group -> describe(group, topicsByGroup.getOrDefault(group.name(), List.of())))
                .toList();
    }

    private static RaftGroup describe(Quorum.RaftGroup group, List<String> topicOfEachPartition) {
        Leadership.Leader leader = group.leader();
        return new RaftGroup(
                group.name(),
                leader.nodeId() == Leadership.NOBODY ? null : leader.nodeId(),
                leader.epoch(),
                topicOfEachPartition.size(),
                topicOfEachPartition.stream()
                        .filter(Topic::isInternal)
                        .distinct()
                        .sorted()
                        .toList(),
                group.replicas().stream()
                        .map(each -> new ReplicaProgress(
                                each.nodeId(), leader.inSync().contains(each.nodeId()), each.lagEntries()))
                        .toList());
    }
}
