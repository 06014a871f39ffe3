package io.brooklet.server.anatomy;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.AddOffsetsToTxnResponse;
import io.brooklet.wire.api.AddPartitionsToTxnRequest;
import io.brooklet.wire.api.AlterClientQuotasRequest;
import io.brooklet.wire.api.AlterConfigsRequest;
import io.brooklet.wire.api.AlterPartitionReassignmentsResponse;
import io.brooklet.wire.api.AlterReplicaLogDirsRequest;
import io.brooklet.wire.api.AlterShareGroupOffsetsResponse;
import io.brooklet.wire.api.AlterUserScramCredentialsRequest;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.ApiVersionsResponse;
import io.brooklet.wire.api.ConsumerGroupDescribeRequest;
import io.brooklet.wire.api.ConsumerGroupHeartbeatResponse;
import io.brooklet.wire.api.CreateAclsRequest;
import io.brooklet.wire.api.CreatePartitionsRequest;
import io.brooklet.wire.api.CreateTopicsRequest;
import io.brooklet.wire.api.DeleteAclsRequest;
import io.brooklet.wire.api.DeleteGroupsRequest;
import io.brooklet.wire.api.DeleteRecordsRequest;
import io.brooklet.wire.api.DeleteShareGroupOffsetsResponse;
import io.brooklet.wire.api.DeleteTopicsRequest;
import io.brooklet.wire.api.DescribeAclsResponse;
import io.brooklet.wire.api.DescribeClientQuotasResponse;
import io.brooklet.wire.api.DescribeClusterResponse;
import io.brooklet.wire.api.DescribeConfigsRequest;
import io.brooklet.wire.api.DescribeGroupsRequest;
import io.brooklet.wire.api.DescribeLogDirsResponse;
import io.brooklet.wire.api.DescribeProducersRequest;
import io.brooklet.wire.api.DescribeQuorumResponse;
import io.brooklet.wire.api.DescribeShareGroupOffsetsRequest;
import io.brooklet.wire.api.DescribeTopicPartitionsRequest;
import io.brooklet.wire.api.DescribeTransactionsRequest;
import io.brooklet.wire.api.DescribeUserScramCredentialsRequest;
import io.brooklet.wire.api.ElectLeadersRequest;
import io.brooklet.wire.api.EndTxnResponse;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.FindCoordinatorRequest;
import io.brooklet.wire.api.FindCoordinatorResponse;
import io.brooklet.wire.api.HeartbeatResponse;
import io.brooklet.wire.api.IncrementalAlterConfigsRequest;
import io.brooklet.wire.api.InitProducerIdResponse;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.JoinGroupResponse;
import io.brooklet.wire.api.LeaveGroupResponse;
import io.brooklet.wire.api.ListConfigResourcesResponse;
import io.brooklet.wire.api.ListGroupsResponse;
import io.brooklet.wire.api.ListOffsetsRequest;
import io.brooklet.wire.api.ListPartitionReassignmentsResponse;
import io.brooklet.wire.api.ListTransactionsResponse;
import io.brooklet.wire.api.MetadataRequest;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetDeleteResponse;
import io.brooklet.wire.api.OffsetFetchRequest;
import io.brooklet.wire.api.OffsetForLeaderEpochRequest;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.api.SaslAuthenticateResponse;
import io.brooklet.wire.api.SaslHandshakeResponse;
import io.brooklet.wire.api.ShareAcknowledgeResponse;
import io.brooklet.wire.api.ShareFetchResponse;
import io.brooklet.wire.api.ShareGroupDescribeRequest;
import io.brooklet.wire.api.ShareGroupHeartbeatResponse;
import io.brooklet.wire.api.StreamsGroupDescribeRequest;
import io.brooklet.wire.api.StreamsGroupHeartbeatResponse;
import io.brooklet.wire.api.SyncGroupResponse;
import io.brooklet.wire.api.TxnOffsetCommitRequest;
import io.brooklet.wire.api.UpdateFeaturesResponse;
import io.brooklet.wire.api.WriteTxnMarkersRequest;
import java.util.List;
import java.util.function.Function;

/** Builds the reply that refuses all of a request, with the error where the API's clients look for it. */
public record Refusal(ErrorCode error) {
    public Message of(ApiKey api, Message body) {
        var topics = new TopicRefusal(error);
        var admin = new AdminRefusal(error);
        var cluster = new ClusterRefusal(error);
        return switch (api) {
            case PRODUCE -> topics.of((ProduceRequest) body);
            case FETCH -> topics.of((FetchRequest) body);
            case LIST_OFFSETS -> topics.of((ListOffsetsRequest) body);
            case OFFSET_FOR_LEADER_EPOCH -> topics.of((OffsetForLeaderEpochRequest) body);
            case OFFSET_COMMIT -> topics.of((OffsetCommitRequest) body);
            case OFFSET_FETCH -> topics.of((OffsetFetchRequest) body);
            case TXN_OFFSET_COMMIT -> topics.of((TxnOffsetCommitRequest) body);
            case ADD_PARTITIONS_TO_TXN -> topics.of((AddPartitionsToTxnRequest) body);
            case METADATA -> topics.of((MetadataRequest) body);
            case FIND_COORDINATOR -> of((FindCoordinatorRequest) body);
            case CREATE_TOPICS -> admin.of((CreateTopicsRequest) body);
            case DELETE_TOPICS -> admin.of((DeleteTopicsRequest) body);
            case CREATE_PARTITIONS -> admin.of((CreatePartitionsRequest) body);
            case DESCRIBE_TOPIC_PARTITIONS -> admin.of((DescribeTopicPartitionsRequest) body);
            case DELETE_RECORDS -> admin.of((DeleteRecordsRequest) body);
            case DESCRIBE_CONFIGS -> admin.of((DescribeConfigsRequest) body);
            case ALTER_CONFIGS -> admin.of((AlterConfigsRequest) body);
            case INCREMENTAL_ALTER_CONFIGS -> admin.of((IncrementalAlterConfigsRequest) body);

            case DESCRIBE_GROUPS -> admin.of((DescribeGroupsRequest) body);
            case DELETE_GROUPS -> admin.of((DeleteGroupsRequest) body);
            case CONSUMER_GROUP_DESCRIBE -> admin.of((ConsumerGroupDescribeRequest) body);
            case STREAMS_GROUP_DESCRIBE -> admin.of((StreamsGroupDescribeRequest) body);
            case SHARE_GROUP_DESCRIBE -> admin.of((ShareGroupDescribeRequest) body);
            case DESCRIBE_SHARE_GROUP_OFFSETS -> admin.of((DescribeShareGroupOffsetsRequest) body);
            case DESCRIBE_PRODUCERS -> admin.of((DescribeProducersRequest) body);
            case DESCRIBE_TRANSACTIONS -> admin.of((DescribeTransactionsRequest) body);
            case WRITE_TXN_MARKERS -> admin.of((WriteTxnMarkersRequest) body);
            case CREATE_ACLS -> cluster.of((CreateAclsRequest) body);
            case DELETE_ACLS -> cluster.of((DeleteAclsRequest) body);
            case DESCRIBE_USER_SCRAM_CREDENTIALS -> cluster.of((DescribeUserScramCredentialsRequest) body);
            case ALTER_USER_SCRAM_CREDENTIALS -> cluster.of((AlterUserScramCredentialsRequest) body);
            case ALTER_CLIENT_QUOTAS -> cluster.of((AlterClientQuotasRequest) body);
            case ELECT_LEADERS -> cluster.of((ElectLeadersRequest) body);
            case ALTER_REPLICA_LOG_DIRS -> cluster.of((AlterReplicaLogDirsRequest) body);
            case SASL_HANDSHAKE -> SaslHandshakeResponse.DEFAULT.withErrorCode(error);
            case SASL_AUTHENTICATE -> SaslAuthenticateResponse.DEFAULT.withErrorCode(error);
            case DESCRIBE_CLIENT_QUOTAS -> new DescribeClientQuotasResponse(0, error, null, null);
            case ALTER_PARTITION_REASSIGNMENTS -> AlterPartitionReassignmentsResponse.DEFAULT.withErrorCode(error);
            case LIST_PARTITION_REASSIGNMENTS -> ListPartitionReassignmentsResponse.DEFAULT.withErrorCode(error);
            case DESCRIBE_QUORUM -> DescribeQuorumResponse.DEFAULT.withErrorCode(error);
            case UPDATE_FEATURES -> UpdateFeaturesResponse.DEFAULT.withErrorCode(error);
            case API_VERSIONS -> ApiVersionsResponse.DEFAULT.withErrorCode(error);
            case DESCRIBE_CLUSTER -> DescribeClusterResponse.DEFAULT.withErrorCode(error);
            case DESCRIBE_LOG_DIRS -> DescribeLogDirsResponse.DEFAULT.withErrorCode(error);
            case DESCRIBE_ACLS -> DescribeAclsResponse.DEFAULT.withErrorCode(error);
            case LIST_CONFIG_RESOURCES -> ListConfigResourcesResponse.DEFAULT.withErrorCode(error);
            case JOIN_GROUP ->
                JoinGroupResponse.DEFAULT.withErrorCode(error).withMemberId(((JoinGroupRequest) body).memberId());
            case SYNC_GROUP -> SyncGroupResponse.DEFAULT.withErrorCode(error);
            case HEARTBEAT -> HeartbeatResponse.DEFAULT.withErrorCode(error);
            case LEAVE_GROUP -> LeaveGroupResponse.DEFAULT.withErrorCode(error);
            case LIST_GROUPS -> ListGroupsResponse.DEFAULT.withErrorCode(error);
            case OFFSET_DELETE -> OffsetDeleteResponse.DEFAULT.withErrorCode(error);
            case CONSUMER_GROUP_HEARTBEAT -> ConsumerGroupHeartbeatResponse.DEFAULT.withErrorCode(error);
            case STREAMS_GROUP_HEARTBEAT -> StreamsGroupHeartbeatResponse.DEFAULT.withErrorCode(error);
            case SHARE_GROUP_HEARTBEAT -> ShareGroupHeartbeatResponse.DEFAULT.withErrorCode(error);
            case SHARE_FETCH -> ShareFetchResponse.DEFAULT.withErrorCode(error);
            case SHARE_ACKNOWLEDGE -> ShareAcknowledgeResponse.DEFAULT.withErrorCode(error);
            case ALTER_SHARE_GROUP_OFFSETS -> AlterShareGroupOffsetsResponse.DEFAULT.withErrorCode(error);
            case DELETE_SHARE_GROUP_OFFSETS -> DeleteShareGroupOffsetsResponse.DEFAULT.withErrorCode(error);
            case INIT_PRODUCER_ID -> InitProducerIdResponse.DEFAULT.withErrorCode(error);
            case ADD_OFFSETS_TO_TXN -> AddOffsetsToTxnResponse.DEFAULT.withErrorCode(error);
            case END_TXN -> EndTxnResponse.DEFAULT.withErrorCode(error);
            case LIST_TRANSACTIONS -> ListTransactionsResponse.DEFAULT.withErrorCode(error);
        };
    }

    private Message of(FindCoordinatorRequest query) {
        return new FindCoordinatorResponse(
                0,
                error,
                null,
                -1,
                "",
                -1,
                each(
                        query.coordinatorKeys(),
                        key -> new FindCoordinatorResponse.Coordinator(key, -1, "", -1, error, null)));
    }

    static <T, R> List<R> each(List<T> items, Function<T, R> refusal) {
        return items.stream().map(refusal).toList();
    }
}
