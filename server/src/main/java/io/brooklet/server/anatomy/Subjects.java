package io.brooklet.server.anatomy;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.AddPartitionsToTxnRequest;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.CreatePartitionsRequest;
import io.brooklet.wire.api.CreateTopicsRequest;
import io.brooklet.wire.api.DeleteRecordsRequest;
import io.brooklet.wire.api.DeleteTopicsRequest;
import io.brooklet.wire.api.DescribeTopicPartitionsRequest;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.ListOffsetsRequest;
import io.brooklet.wire.api.MetadataRequest;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetFetchRequest;
import io.brooklet.wire.api.OffsetForLeaderEpochRequest;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.api.TxnOffsetCommitRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the partitions that a request names. A topic that it names as a whole has the partition {@link #WHOLE}. */
public record Subjects(TopicCatalog topics) {
    public static final int WHOLE = -1;

    /** The APIs whose requests are looked into, and can name partitions. */
    public static final Set<ApiKey> BY_PARTITION = Set.of(
            ApiKey.PRODUCE,
            ApiKey.FETCH,
            ApiKey.LIST_OFFSETS,
            ApiKey.OFFSET_FOR_LEADER_EPOCH,
            ApiKey.DELETE_RECORDS,
            ApiKey.OFFSET_COMMIT,
            ApiKey.OFFSET_FETCH,
            ApiKey.TXN_OFFSET_COMMIT,
            ApiKey.ADD_PARTITIONS_TO_TXN);

    /** Those that name only whole topics. */
    public static final Set<ApiKey> BY_TOPIC = Set.of(
            ApiKey.METADATA,
            ApiKey.DESCRIBE_TOPIC_PARTITIONS,
            ApiKey.CREATE_TOPICS,
            ApiKey.DELETE_TOPICS,
            ApiKey.CREATE_PARTITIONS);

    public List<TopicPartition> of(ApiKey api, Message body) {
        var named = new ArrayList<TopicPartition>();
        if (BY_PARTITION.contains(api)) {
            addPartitions(api, body, named);
        } else if (BY_TOPIC.contains(api)) {
            topicsOf(api, body).forEach(name -> named.add(new TopicPartition(name, WHOLE)));
        }
        return named;
    }

    /** The name of a topic that is given by its id or else by its name. An unknown id stands for itself. */
    public String nameOf(Uuid id, @Nullable String name) {
        if (id.isZero()) {
            return requireNonNullElse(name, "");
        }
        Topic topic = topics.topic(id);
        return topic != null ? topic.name() : id.toString();
    }

    private void addPartitions(ApiKey api, Message body, List<TopicPartition> named) {
        switch (api) {
            case PRODUCE ->
                ((ProduceRequest) body)
                        .topicData()
                        .forEach(topic -> add(
                                named,
                                nameOf(topic.topicId(), topic.name()),
                                topic.partitionData(),
                                each -> each.index()));
            case FETCH ->
                ((FetchRequest) body)
                        .topics()
                        .forEach(topic -> add(
                                named,
                                nameOf(topic.topicId(), topic.topic()),
                                topic.partitions(),
                                each -> each.partition()));
            case LIST_OFFSETS ->
                ((ListOffsetsRequest) body)
                        .topics()
                        .forEach(topic -> add(named, topic.name(), topic.partitions(), each -> each.partitionIndex()));
            case OFFSET_FOR_LEADER_EPOCH ->
                ((OffsetForLeaderEpochRequest) body)
                        .topics()
                        .forEach(topic -> add(named, topic.topic(), topic.partitions(), each -> each.partition()));
            case DELETE_RECORDS ->
                ((DeleteRecordsRequest) body)
                        .topics()
                        .forEach(topic -> add(named, topic.name(), topic.partitions(), each -> each.partitionIndex()));
            case OFFSET_COMMIT ->
                ((OffsetCommitRequest) body)
                        .topics()
                        .forEach(topic -> add(
                                named,
                                nameOf(topic.topicId(), topic.name()),
                                topic.partitions(),
                                each -> each.partitionIndex()));
            case TXN_OFFSET_COMMIT ->
                ((TxnOffsetCommitRequest) body)
                        .topics()
                        .forEach(topic -> add(
                                named,
                                nameOf(topic.topicId(), topic.name()),
                                topic.partitions(),
                                each -> each.partitionIndex()));
            case ADD_PARTITIONS_TO_TXN ->
                ((AddPartitionsToTxnRequest) body)
                        .v3AndBelowTopics()
                        .forEach(topic -> add(named, topic.name(), topic.partitions(), index -> index));
            case OFFSET_FETCH -> addPartitions((OffsetFetchRequest) body, named);
            default -> throw new IllegalArgumentException(api + " names no partitions.");
        }
    }

    private void addPartitions(OffsetFetchRequest query, List<TopicPartition> named) {
        orEmpty(query.topics()).forEach(topic -> add(named, topic.name(), topic.partitionIndexes(), index -> index));
        for (var group : query.groups()) {
            orEmpty(group.topics())
                    .forEach(topic -> add(
                            named, nameOf(topic.topicId(), topic.name()), topic.partitionIndexes(), index -> index));
        }
    }

    private Stream<String> topicsOf(ApiKey api, Message body) {
        return switch (api) {
            case METADATA ->
                orEmpty(((MetadataRequest) body).topics()).stream().map(topic -> nameOf(topic.topicId(), topic.name()));
            case DESCRIBE_TOPIC_PARTITIONS ->
                ((DescribeTopicPartitionsRequest) body).topics().stream().map(topic -> topic.name());
            case CREATE_TOPICS -> ((CreateTopicsRequest) body).topics().stream().map(topic -> topic.name());
            case CREATE_PARTITIONS ->
                ((CreatePartitionsRequest) body).topics().stream().map(topic -> topic.name());
            case DELETE_TOPICS ->
                Stream.concat(
                        ((DeleteTopicsRequest) body).topicNames().stream(),
                        ((DeleteTopicsRequest) body)
                                .topics().stream().map(topic -> nameOf(topic.topicId(), topic.name())));
            default -> throw new IllegalArgumentException(api + " names no topics.");
        };
    }

    private static <P> void add(List<TopicPartition> named, String topic, List<P> partitions, ToIntFunction<P> index) {
        partitions.forEach(each -> named.add(new TopicPartition(topic, index.applyAsInt(each))));
    }

    static <T> List<T> orEmpty(@Nullable List<T> items) {
        return items != null ? items : List.of();
    }
}
