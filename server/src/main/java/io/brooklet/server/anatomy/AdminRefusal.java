package io.brooklet.server.anatomy;

import static io.brooklet.server.anatomy.Refusal.each;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.AlterConfigsRequest;
import io.brooklet.wire.api.AlterConfigsResponse;
import io.brooklet.wire.api.ConsumerGroupDescribeRequest;
import io.brooklet.wire.api.ConsumerGroupDescribeResponse;
import io.brooklet.wire.api.CreatePartitionsRequest;
import io.brooklet.wire.api.CreatePartitionsResponse;
import io.brooklet.wire.api.CreateTopicsRequest;
import io.brooklet.wire.api.CreateTopicsResponse;
import io.brooklet.wire.api.DeleteGroupsRequest;
import io.brooklet.wire.api.DeleteGroupsResponse;
import io.brooklet.wire.api.DeleteRecordsRequest;
import io.brooklet.wire.api.DeleteRecordsResponse;
import io.brooklet.wire.api.DeleteTopicsRequest;
import io.brooklet.wire.api.DeleteTopicsResponse;
import io.brooklet.wire.api.DescribeConfigsRequest;
import io.brooklet.wire.api.DescribeConfigsResponse;
import io.brooklet.wire.api.DescribeGroupsRequest;
import io.brooklet.wire.api.DescribeGroupsResponse;
import io.brooklet.wire.api.DescribeProducersRequest;
import io.brooklet.wire.api.DescribeProducersResponse;
import io.brooklet.wire.api.DescribeShareGroupOffsetsRequest;
import io.brooklet.wire.api.DescribeShareGroupOffsetsResponse;
import io.brooklet.wire.api.DescribeTopicPartitionsRequest;
import io.brooklet.wire.api.DescribeTopicPartitionsResponse;
import io.brooklet.wire.api.DescribeTransactionsRequest;
import io.brooklet.wire.api.DescribeTransactionsResponse;
import io.brooklet.wire.api.IncrementalAlterConfigsRequest;
import io.brooklet.wire.api.IncrementalAlterConfigsResponse;
import io.brooklet.wire.api.ShareGroupDescribeRequest;
import io.brooklet.wire.api.ShareGroupDescribeResponse;
import io.brooklet.wire.api.StreamsGroupDescribeRequest;
import io.brooklet.wire.api.StreamsGroupDescribeResponse;
import io.brooklet.wire.api.WriteTxnMarkersRequest;
import io.brooklet.wire.api.WriteTxnMarkersResponse;
import java.util.List;

/** The refusals that admin clients look for beside each thing that they asked about. */
record AdminRefusal(ErrorCode error) {
    Message of(CreateTopicsRequest request) {
        var refused = CreateTopicsResponse.CreatableTopicResult.DEFAULT
                .withErrorCode(error)
                .withErrorMessage(null);
        return CreateTopicsResponse.DEFAULT.withTopics(each(request.topics(), topic -> refused.withName(topic.name())));
    }

    Message of(DeleteTopicsRequest request) {
        var refused = DeleteTopicsResponse.DeletableTopicResult.DEFAULT.withErrorCode(error);
        return DeleteTopicsResponse.DEFAULT.withResponses(
                request.topics().isEmpty()
                        ? each(request.topicNames(), refused::withName)
                        : each(
                                request.topics(),
                                topic -> refused.withName(topic.name()).withTopicId(topic.topicId())));
    }

    Message of(CreatePartitionsRequest request) {
        var refused = CreatePartitionsResponse.CreatePartitionsTopicResult.DEFAULT.withErrorCode(error);
        return CreatePartitionsResponse.DEFAULT.withResults(
                each(request.topics(), topic -> refused.withName(topic.name())));
    }

    Message of(DescribeTopicPartitionsRequest request) {
        var refused = DescribeTopicPartitionsResponse.DescribeTopicPartitionsResponseTopic.DEFAULT.withErrorCode(error);
        return DescribeTopicPartitionsResponse.DEFAULT.withTopics(
                each(request.topics(), topic -> refused.withName(topic.name())));
    }

    Message of(DeleteRecordsRequest request) {
        var refused = new DeleteRecordsResponse.DeleteRecordsPartitionResult(0, -1, error);
        return DeleteRecordsResponse.DEFAULT.withTopics(each(
                request.topics(),
                topic -> new DeleteRecordsResponse.DeleteRecordsTopicResult(
                        topic.name(),
                        each(topic.partitions(), wanted -> refused.withPartitionIndex(wanted.partitionIndex())))));
    }

    Message of(DescribeConfigsRequest request) {
        return DescribeConfigsResponse.DEFAULT.withResults(each(
                request.resources(),
                resource -> new DescribeConfigsResponse.DescribeConfigsResult(
                        error, null, resource.resourceType(), resource.resourceName(), List.of())));
    }

    Message of(AlterConfigsRequest request) {
        return AlterConfigsResponse.DEFAULT.withResponses(each(
                request.resources(),
                resource -> new AlterConfigsResponse.AlterConfigsResourceResponse(
                        error, null, resource.resourceType(), resource.resourceName())));
    }

    Message of(IncrementalAlterConfigsRequest request) {
        return IncrementalAlterConfigsResponse.DEFAULT.withResponses(each(
                request.resources(),
                resource -> new IncrementalAlterConfigsResponse.AlterConfigsResourceResponse(
                        error, null, resource.resourceType(), resource.resourceName())));
    }

    Message of(DescribeGroupsRequest request) {
        var refused = DescribeGroupsResponse.DescribedGroup.DEFAULT.withErrorCode(error);
        return DescribeGroupsResponse.DEFAULT.withGroups(each(request.groups(), refused::withGroupId));
    }

    Message of(DeleteGroupsRequest request) {
        var refused = DeleteGroupsResponse.DeletableGroupResult.DEFAULT.withErrorCode(error);
        return DeleteGroupsResponse.DEFAULT.withResults(each(request.groupsNames(), refused::withGroupId));
    }

    Message of(ConsumerGroupDescribeRequest request) {
        var refused = ConsumerGroupDescribeResponse.DescribedGroup.DEFAULT.withErrorCode(error);
        return ConsumerGroupDescribeResponse.DEFAULT.withGroups(each(request.groupIds(), refused::withGroupId));
    }

    Message of(StreamsGroupDescribeRequest request) {
        var refused = StreamsGroupDescribeResponse.DescribedGroup.DEFAULT.withErrorCode(error);
        return StreamsGroupDescribeResponse.DEFAULT.withGroups(each(request.groupIds(), refused::withGroupId));
    }

    Message of(ShareGroupDescribeRequest request) {
        var refused = ShareGroupDescribeResponse.DescribedGroup.DEFAULT.withErrorCode(error);
        return ShareGroupDescribeResponse.DEFAULT.withGroups(each(request.groupIds(), refused::withGroupId));
    }

    Message of(DescribeShareGroupOffsetsRequest request) {
        var refused =
                DescribeShareGroupOffsetsResponse.DescribeShareGroupOffsetsResponseGroup.DEFAULT.withErrorCode(error);
        return DescribeShareGroupOffsetsResponse.DEFAULT.withGroups(
                each(request.groups(), group -> refused.withGroupId(group.groupId())));
    }

    Message of(DescribeProducersRequest request) {
        var refused = DescribeProducersResponse.PartitionResponse.DEFAULT.withErrorCode(error);
        return DescribeProducersResponse.DEFAULT.withTopics(each(
                request.topics(),
                topic -> new DescribeProducersResponse.TopicResponse(
                        topic.name(), each(topic.partitionIndexes(), refused::withPartitionIndex))));
    }

    Message of(DescribeTransactionsRequest request) {
        var refused = DescribeTransactionsResponse.TransactionState.DEFAULT.withErrorCode(error);
        return DescribeTransactionsResponse.DEFAULT.withTransactionStates(
                each(request.transactionalIds(), refused::withTransactionalId));
    }

    Message of(WriteTxnMarkersRequest request) {
        var refused = WriteTxnMarkersResponse.WritableTxnMarkerPartitionResult.DEFAULT.withErrorCode(error);
        return new WriteTxnMarkersResponse(each(
                request.markers(),
                marker -> new WriteTxnMarkersResponse.WritableTxnMarkerResult(
                        marker.producerId(),
                        each(
                                marker.topics(),
                                topic -> new WriteTxnMarkersResponse.WritableTxnMarkerTopicResult(
                                        topic.name(), each(topic.partitionIndexes(), refused::withPartitionIndex))))));
    }
}
