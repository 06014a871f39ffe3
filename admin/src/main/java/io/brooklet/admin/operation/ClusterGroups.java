package io.brooklet.admin.operation;

import io.brooklet.admin.inspect.GroupDetail;
import io.brooklet.admin.inspect.GroupLag;
import io.brooklet.admin.inspect.LogSummary;
import io.brooklet.admin.inspect.OpenTransaction;
import io.brooklet.broker.node.BrokerServer;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The groups and transactions of all the coordinators, whichever nodes they are on. Any thread may use it. */
public record ClusterGroups(AdminOperations operations) {
    /**
     * What the coordinators have listed.
     *
     * @param offline the partitions of their internal topic whose items are missing
     */
    public record Listing<T>(List<T> items, List<Integer> offline) {}

    public Listing<GroupView> views() {
        return list(Topic.CONSUMER_OFFSETS, CoordinatorQueries.ListGroups::new);
    }

    /** The oldest first. */
    public Listing<OpenTransaction> transactions() {
        Listing<OpenTransaction> all = list(Topic.TRANSACTION_STATE, CoordinatorQueries.ListTransactions::new);
        return new Listing<>(
                all.items.stream()
                        .sorted(Comparator.comparingLong(OpenTransaction::startTimestamp))
                        .toList(),
                all.offline);
    }

    /** By id. */
    public Listing<GroupDetail.Summary> summaries() {
        return operations.inspect(node -> {
            Listing<GroupView> views = views();
            List<GroupLag> lags = lagsOf(views.items);
            GroupDetail.BlockingProducers blocking = blockingProducersOf(lags);
            return new Listing<>(
                    lags.stream()
                            .map(lag -> GroupDetail.Summary.of(lag, blocking))
                            .toList(),
                    views.offline);
        });
    }

    public GroupDetail describe(String groupId) {
        return operations.inspect(
                node -> operations.leaders().ask(new CoordinatorQueries.DescribeGroup(partitionOf(groupId), groupId)));
    }

    /** Returns the group's new offsets, or in a dry run what they would be. */
    public List<OffsetReset.Move> resetOffsets(String groupId, OffsetReset reset) {
        return operations.runAndNotify(node ->
                operations.leaders().ask(new CoordinatorQueries.ResetOffsets(partitionOf(groupId), groupId, reset)));
    }

    public void delete(String groupId) {
        operations.runAndNotify(
                node -> operations.leaders().ask(new CoordinatorQueries.DeleteGroup(partitionOf(groupId), groupId)));
    }

    /** By id. It reads no file, and does not wait for the operations' thread. */
    public List<GroupLag> lagsOf(List<GroupView> views) {
        BrokerServer node = operations.node();
        return GroupLag.of(
                views,
                node.partitions(),
                node.shares(),
                ids -> operations.leaders().askEach(ids, LogQueries.Summarize::new));
    }

    /** It asks only about the partitions that have an open transaction. */
    GroupDetail.BlockingProducers blockingProducersOf(List<GroupLag> lags) {
        var queries = new ArrayList<LogQueries.FindBlockingProducer>();
        for (GroupLag lag : lags) {
            lag.partitions().forEach((id, at) -> {
                LogSummary log = lag.logs().get(id);
                if (log != null && log.offsets().lastStable() < log.offsets().highWatermark()) {
                    queries.add(new LogQueries.FindBlockingProducer(id, at.offset()));
                }
            });
        }
        Map<LeaderQuery<List<Long>>, Answer<List<Long>>> answers =
                operations.leaders().askAll(queries);
        return (id, offset) -> Optional.ofNullable(answers.get(new LogQueries.FindBlockingProducer(id, offset)))
                .map(Answer::value)
                .flatMap(ids -> ids.stream().findFirst())
                .orElse(null);
    }

    private TopicPartition partitionOf(String groupId) {
        return operations.node().coordinators().groups().partitionOf(groupId);
    }

    private <T> Listing<T> list(String topic, Function<TopicPartition, LeaderQuery<List<T>>> queryOf) {
        return operations.inspectTopic(topic, hosted -> {
            List<TopicPartition> all = Leaders.partitionsOf(hosted.topic());
            Map<TopicPartition, List<T>> found = operations.leaders().askEach(all, queryOf);
            return new Listing<>(
                    found.values().stream().flatMap(List::stream).toList(),
                    all.stream()
                            .filter(id -> !found.containsKey(id))
                            .map(TopicPartition::partition)
                            .toList());
        });
    }
}
