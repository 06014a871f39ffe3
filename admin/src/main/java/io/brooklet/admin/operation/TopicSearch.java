package io.brooklet.admin.operation;

import io.brooklet.admin.inspect.RecordSearch;
import io.brooklet.admin.inspect.SearchMerge;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One node's part of a search through a topic.
 *
 * @param indexes the partitions that the node leads
 * @param nodes how many nodes take part
 */
public record TopicSearch(String topic, List<Integer> indexes, int nodes, RecordSearch search)
        implements LeaderQuery<RecordSearch.Part> {
    /** Searches on all the leaders at once. Each part takes its node's operations' thread, so do not call it from there. */
    public static RecordSearch.Page run(AdminOperations operations, String name, RecordSearch search) {
        // Alone, only a rewind raises the leader epoch, and none may come in the middle. A cluster has no rewinds.
        return operations.instance().spec().settings().isCluster()
                ? merge(operations, name, search, 0)
                : operations.inspect(node -> merge(
                        operations,
                        name,
                        search,
                        node.replication().leaderOf(Leadership.METADATA).epoch()));
    }

    private static RecordSearch.Page merge(AdminOperations operations, String name, RecordSearch search, int logEpoch) {
        Leaders leaders = operations.leaders();
        Topic topic = operations.inspectTopic(name, HostedTopic::topic);
        Integer only = search.partition();
        List<TopicPartition> wanted =
                only == null ? Leaders.partitionsOf(topic) : List.of(new TopicPartition(name, only));
        Collection<List<Integer>> byNode = operations.inspect(node -> wanted.stream()
                .collect(Collectors.groupingBy(
                        leaders::nodeOf, Collectors.mapping(TopicPartition::partition, Collectors.toList())))
                .values());
        var parts = new ArrayList<RecordSearch.Part>();
        for (Answer<RecordSearch.Part> answer : leaders.askAll(byNode.stream()
                        .map(indexes -> new TopicSearch(name, indexes, byNode.size(), search))
                        .toList())
                .values()) {
            RecordSearch.Part part = byNode.size() == 1 ? answer.orThrow() : answer.value();
            if (part != null && part.topicId().equals(topic.id())) {
                parts.add(part);
            }
        }
        return new SearchMerge(search, parts).page(topic, logEpoch);
    }

    @Override
    public TopicPartition id() {
        return new TopicPartition(topic, indexes.get(0));
    }

    /** It runs on the operations' thread, because the schema registry does. */
    @Override
    public RecordSearch.Part answer(Leaders here) {
        return here.operations().inspectTopic(topic, hosted -> {
            var open = new ArrayList<Partition>();
            for (int index : indexes) {
                try {
                    open.add(here.partition(new TopicPartition(topic, index)));
                } catch (OperationException offline) {
                    if (search.partition() != null) {
                        throw offline;
                    }
                }
            }
            return search.in(hosted.topic(), open, here.operations().decoderOf(topic), nodes);
        });
    }
}
