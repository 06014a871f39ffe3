package io.brooklet.server.anatomy;

import static io.brooklet.server.anatomy.Refusal.each;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Records;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.AddPartitionsToTxnRequest;
import io.brooklet.wire.api.AddPartitionsToTxnResponse;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.FetchResponse;
import io.brooklet.wire.api.ListOffsetsRequest;
import io.brooklet.wire.api.ListOffsetsResponse;
import io.brooklet.wire.api.MetadataRequest;
import io.brooklet.wire.api.MetadataResponse;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetCommitResponse;
import io.brooklet.wire.api.OffsetFetchRequest;
import io.brooklet.wire.api.OffsetFetchResponse;
import io.brooklet.wire.api.OffsetForLeaderEpochRequest;
import io.brooklet.wire.api.OffsetForLeaderEpochResponse;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.api.ProduceResponse;
import io.brooklet.wire.api.TxnOffsetCommitRequest;
import io.brooklet.wire.api.TxnOffsetCommitResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The refusals that producers and consumers look for beside each topic or partition. All versions' fields are filled in. */
record TopicRefusal(ErrorCode error) {
    ProduceResponse of(ProduceRequest produce) {
        var refused = ProduceResponse.PartitionProduceResponse.DEFAULT
                .withErrorCode(error)
                .withBaseOffset(-1);
        return ProduceResponse.DEFAULT.withResponses(each(
                produce.topicData(),
                topic -> new ProduceResponse.TopicProduceResponse(
                        topic.name(),
                        topic.topicId(),
                        each(topic.partitionData(), data -> refused.withIndex(data.index())))));
    }

    FetchResponse of(FetchRequest fetch) {
        var refused = FetchResponse.PartitionData.DEFAULT
                .withErrorCode(error)
                .withHighWatermark(-1)
                .withRecords(Records.EMPTY);
        return FetchResponse.DEFAULT.withResponses(each(
                fetch.topics(),
                topic -> new FetchResponse.FetchableTopicResponse(
                        topic.topic(),
                        topic.topicId(),
                        each(topic.partitions(), wanted -> refused.withPartitionIndex(wanted.partition())))));
    }

    ListOffsetsResponse of(ListOffsetsRequest query) {
        var refused = ListOffsetsResponse.ListOffsetsPartitionResponse.DEFAULT.withErrorCode(error);
        return ListOffsetsResponse.DEFAULT.withTopics(each(
                query.topics(),
                topic -> new ListOffsetsResponse.ListOffsetsTopicResponse(
                        topic.name(),
                        each(topic.partitions(), wanted -> refused.withPartitionIndex(wanted.partitionIndex())))));
    }

    OffsetForLeaderEpochResponse of(OffsetForLeaderEpochRequest query) {
        var refused = OffsetForLeaderEpochResponse.EpochEndOffset.DEFAULT.withErrorCode(error);
        return OffsetForLeaderEpochResponse.DEFAULT.withTopics(each(
                query.topics(),
                topic -> new OffsetForLeaderEpochResponse.OffsetForLeaderTopicResult(
                        topic.topic(), each(topic.partitions(), wanted -> refused.withPartition(wanted.partition())))));
    }

    OffsetCommitResponse of(OffsetCommitRequest commit) {
        var refused = OffsetCommitResponse.OffsetCommitResponsePartition.DEFAULT.withErrorCode(error);
        return OffsetCommitResponse.DEFAULT.withTopics(each(
                commit.topics(),
                topic -> new OffsetCommitResponse.OffsetCommitResponseTopic(
                        topic.name(),
                        topic.topicId(),
                        each(topic.partitions(), offset -> refused.withPartitionIndex(offset.partitionIndex())))));
    }

    TxnOffsetCommitResponse of(TxnOffsetCommitRequest commit) {
        var refused = TxnOffsetCommitResponse.TxnOffsetCommitResponsePartition.DEFAULT.withErrorCode(error);
        return TxnOffsetCommitResponse.DEFAULT.withTopics(each(
                commit.topics(),
                topic -> new TxnOffsetCommitResponse.TxnOffsetCommitResponseTopic(
                        topic.name(),
                        topic.topicId(),
                        each(topic.partitions(), offset -> refused.withPartitionIndex(offset.partitionIndex())))));
    }

    OffsetFetchResponse of(OffsetFetchRequest query) {
        var refused = new OffsetFetchResponse.OffsetFetchResponsePartition(0, -1, -1, "", error);
        return new OffsetFetchResponse(
                0,
                each(
                        Subjects.orEmpty(query.topics()),
                        topic -> new OffsetFetchResponse.OffsetFetchResponseTopic(
                                topic.name(), each(topic.partitionIndexes(), refused::withPartitionIndex))),
                error,
                each(
                        query.groups(),
                        group -> new OffsetFetchResponse.OffsetFetchResponseGroup(group.groupId(), List.of(), error)));
    }

    AddPartitionsToTxnResponse of(AddPartitionsToTxnRequest request) {
        var refused =
                AddPartitionsToTxnResponse.AddPartitionsToTxnPartitionResult.DEFAULT.withPartitionErrorCode(error);
        return AddPartitionsToTxnResponse.DEFAULT
                .withErrorCode(error)
                .withResultsByTopicV3AndBelow(each(
                        request.v3AndBelowTopics(),
                        topic -> new AddPartitionsToTxnResponse.AddPartitionsToTxnTopicResult(
                                topic.name(), each(topic.partitions(), refused::withPartitionIndex))));
    }

    MetadataResponse of(MetadataRequest query) {
        return MetadataResponse.DEFAULT
                .withErrorCode(error)
                .withTopics(each(Subjects.orEmpty(query.topics()), topic -> ofTopic(topic.topicId(), topic.name())));
    }

    MetadataResponse.MetadataResponseTopic ofTopic(Uuid id, @Nullable String name) {
        return MetadataResponse.MetadataResponseTopic.DEFAULT
                .withErrorCode(error)
                .withTopicId(id)
                .withName(requireNonNullElse(name, ""));
    }
}
