package io.brooklet.server.api;

import io.brooklet.coordinator.delivery.Deliveries;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.Policies;
import io.brooklet.coordinator.transaction.Enrolments;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.server.api.admin.AlterConfigsHandler;
import io.brooklet.server.api.admin.ConfigChanges;
import io.brooklet.server.api.admin.CreatePartitionsHandler;
import io.brooklet.server.api.admin.CreateTopicsHandler;
import io.brooklet.server.api.admin.DeleteRecordsHandler;
import io.brooklet.server.api.admin.DeleteTopicsHandler;
import io.brooklet.server.api.admin.DescribeConfigsHandler;
import io.brooklet.server.api.admin.DescribeLogDirsHandler;
import io.brooklet.server.api.admin.IncrementalAlterConfigsHandler;
import io.brooklet.server.api.admin.ListConfigResourcesHandler;
import io.brooklet.server.api.admin.LogDirs;
import io.brooklet.server.api.cluster.ApiVersionsHandler;
import io.brooklet.server.api.cluster.DescribeClusterHandler;
import io.brooklet.server.api.cluster.DescribeQuorumHandler;
import io.brooklet.server.api.cluster.DescribeTopicPartitionsHandler;
import io.brooklet.server.api.cluster.MetadataHandler;
import io.brooklet.server.api.cluster.UpdateFeaturesHandler;
import io.brooklet.server.api.group.ConsumerGroupDescribeHandler;
import io.brooklet.server.api.group.ConsumerGroupHeartbeatHandler;
import io.brooklet.server.api.group.DeleteGroupsHandler;
import io.brooklet.server.api.group.DescribeGroupsHandler;
import io.brooklet.server.api.group.FindCoordinatorHandler;
import io.brooklet.server.api.group.HeartbeatHandler;
import io.brooklet.server.api.group.JoinGroupHandler;
import io.brooklet.server.api.group.LeaveGroupHandler;
import io.brooklet.server.api.group.ListGroupsHandler;
import io.brooklet.server.api.group.OffsetCommitHandler;
import io.brooklet.server.api.group.OffsetDeleteHandler;
import io.brooklet.server.api.group.OffsetFetchHandler;
import io.brooklet.server.api.group.ShareGroupDescribeHandler;
import io.brooklet.server.api.group.ShareGroupHeartbeatHandler;
import io.brooklet.server.api.group.StreamsGroupDescribeHandler;
import io.brooklet.server.api.group.StreamsGroupHeartbeatHandler;
import io.brooklet.server.api.group.SyncGroupHandler;
import io.brooklet.server.api.records.FetchHandler;
import io.brooklet.server.api.records.ListOffsetsHandler;
import io.brooklet.server.api.records.OffsetForLeaderEpochHandler;
import io.brooklet.server.api.records.ProduceHandler;
import io.brooklet.server.api.replica.AlterPartitionReassignmentsHandler;
import io.brooklet.server.api.replica.AlterReplicaLogDirsHandler;
import io.brooklet.server.api.replica.ElectLeadersHandler;
import io.brooklet.server.api.replica.ListPartitionReassignmentsHandler;
import io.brooklet.server.api.security.AlterClientQuotasHandler;
import io.brooklet.server.api.security.AlterUserScramCredentialsHandler;
import io.brooklet.server.api.security.CreateAclsHandler;
import io.brooklet.server.api.security.DeleteAclsHandler;
import io.brooklet.server.api.security.DescribeAclsHandler;
import io.brooklet.server.api.security.DescribeClientQuotasHandler;
import io.brooklet.server.api.security.DescribeUserScramCredentialsHandler;
import io.brooklet.server.api.security.SaslAuthenticateHandler;
import io.brooklet.server.api.security.SaslHandshakeHandler;
import io.brooklet.server.api.share.AlterShareGroupOffsetsHandler;
import io.brooklet.server.api.share.DeleteShareGroupOffsetsHandler;
import io.brooklet.server.api.share.DescribeShareGroupOffsetsHandler;
import io.brooklet.server.api.share.ShareAcknowledgeHandler;
import io.brooklet.server.api.share.ShareFetchHandler;
import io.brooklet.server.api.transaction.AddOffsetsToTxnHandler;
import io.brooklet.server.api.transaction.AddPartitionsToTxnHandler;
import io.brooklet.server.api.transaction.DescribeProducersHandler;
import io.brooklet.server.api.transaction.DescribeTransactionsHandler;
import io.brooklet.server.api.transaction.EndTxnHandler;
import io.brooklet.server.api.transaction.InitProducerIdHandler;
import io.brooklet.server.api.transaction.ListTransactionsHandler;
import io.brooklet.server.api.transaction.TxnOffsetCommitHandler;
import io.brooklet.server.api.transaction.WriteTxnMarkersHandler;
import io.brooklet.server.node.Machines;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.GroupConfigs;
import io.brooklet.server.share.ShareSessions;
import io.brooklet.server.topic.Controller;
import io.brooklet.server.transaction.Markers;
import io.brooklet.server.transaction.TransactionGate;
import io.brooklet.time.Clock;
import io.brooklet.wire.api.ApiKey;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;

/** Finds each API's handler.
 *
 * @param worker runs the parts of requests that are too slow for an event loop
 */
public record Apis(
        Cluster cluster,
        LogDirs logDirs,
        Partitions partitions,
        Controller controller,
        Machines machines,
        Enrolments enrolments,
        Deliveries delivery,
        ShareSessions shareSessions,
        GroupConfigs groupConfigs,

        Policies policies,
        LongSupplier metadataEndOffset,
        Executor worker,
        Clock clock) {

    Handler<?> handlerFor(ApiKey api) {
        BrokerSettings settings = partitions.settings();
        GroupCoordinator groups = machines.groups();
        TransactionCoordinator transactions = machines.transactions();
        return switch (api) {
            case PRODUCE -> new ProduceHandler(partitions, gate(settings), worker, clock);
            case FETCH -> new FetchHandler(partitions, settings, worker);
            case LIST_OFFSETS -> new ListOffsetsHandler(partitions, worker, clock);
            case OFFSET_FOR_LEADER_EPOCH -> new OffsetForLeaderEpochHandler(partitions);

            case API_VERSIONS -> new ApiVersionsHandler(cluster);
            case METADATA -> new MetadataHandler(cluster, partitions, controller, settings);
            case DESCRIBE_CLUSTER -> new DescribeClusterHandler(cluster);
            case DESCRIBE_TOPIC_PARTITIONS -> new DescribeTopicPartitionsHandler(cluster, partitions, settings);
            case CREATE_TOPICS -> new CreateTopicsHandler(controller, settings);
            case DELETE_TOPICS -> new DeleteTopicsHandler(controller, machines, settings);
            case CREATE_PARTITIONS -> new CreatePartitionsHandler(controller);
            case DESCRIBE_CONFIGS -> new DescribeConfigsHandler(cluster, partitions, groupConfigs, settings);
            case LIST_CONFIG_RESOURCES ->
                new ListConfigResourcesHandler(partitions, groupConfigs, cluster.leadership());
            case ALTER_CONFIGS -> new AlterConfigsHandler(changes(settings));
            case INCREMENTAL_ALTER_CONFIGS -> new IncrementalAlterConfigsHandler(changes(settings));
            case DELETE_RECORDS -> new DeleteRecordsHandler(partitions);
            case DESCRIBE_LOG_DIRS -> new DescribeLogDirsHandler(partitions, logDirs, worker);
            case FIND_COORDINATOR -> new FindCoordinatorHandler(cluster, groups, transactions);
            case JOIN_GROUP -> new JoinGroupHandler(groups);
            case SYNC_GROUP -> new SyncGroupHandler(groups);
            case HEARTBEAT -> new HeartbeatHandler(groups);
            case LEAVE_GROUP -> new LeaveGroupHandler(groups);
            case OFFSET_COMMIT -> new OffsetCommitHandler(groups);
            case OFFSET_FETCH -> new OffsetFetchHandler(partitions, groups);
            case OFFSET_DELETE -> new OffsetDeleteHandler(groups);
            case DESCRIBE_GROUPS -> new DescribeGroupsHandler(groups);
            case LIST_GROUPS -> new ListGroupsHandler(groups);
            case DELETE_GROUPS -> new DeleteGroupsHandler(groups, delivery);
            case CONSUMER_GROUP_HEARTBEAT -> new ConsumerGroupHeartbeatHandler(groups);
            case CONSUMER_GROUP_DESCRIBE -> new ConsumerGroupDescribeHandler(groups);
            case STREAMS_GROUP_HEARTBEAT -> new StreamsGroupHeartbeatHandler(groups);
            case STREAMS_GROUP_DESCRIBE -> new StreamsGroupDescribeHandler(groups);
            case SHARE_GROUP_HEARTBEAT -> new ShareGroupHeartbeatHandler(groups, delivery);
            case SHARE_GROUP_DESCRIBE -> new ShareGroupDescribeHandler(groups);
            case SHARE_FETCH -> new ShareFetchHandler(partitions, shareSessions, delivery, groupConfigs);
            case SHARE_ACKNOWLEDGE -> new ShareAcknowledgeHandler(partitions, shareSessions, delivery, groupConfigs);
            case DESCRIBE_SHARE_GROUP_OFFSETS -> new DescribeShareGroupOffsetsHandler(partitions, delivery);
            case ALTER_SHARE_GROUP_OFFSETS -> new AlterShareGroupOffsetsHandler(partitions, groups, delivery);
            case DELETE_SHARE_GROUP_OFFSETS -> new DeleteShareGroupOffsetsHandler(partitions, groups, delivery);
            case INIT_PRODUCER_ID -> new InitProducerIdHandler(controller, transactions);
            case ADD_PARTITIONS_TO_TXN -> new AddPartitionsToTxnHandler(partitions, transactions);
            case ADD_OFFSETS_TO_TXN -> new AddOffsetsToTxnHandler(groups, transactions);
            case TXN_OFFSET_COMMIT -> new TxnOffsetCommitHandler(partitions, groups, gate(settings));
            case END_TXN -> new EndTxnHandler(transactions);
            case WRITE_TXN_MARKERS -> new WriteTxnMarkersHandler(new Markers(partitions, groups));
            case DESCRIBE_PRODUCERS -> new DescribeProducersHandler(partitions);
            case DESCRIBE_TRANSACTIONS -> new DescribeTransactionsHandler(transactions);
            case LIST_TRANSACTIONS -> new ListTransactionsHandler(transactions, worker);
            case SASL_HANDSHAKE -> new SaslHandshakeHandler(policies);
            case SASL_AUTHENTICATE -> new SaslAuthenticateHandler();
            case DESCRIBE_ACLS -> new DescribeAclsHandler(policies);
            case CREATE_ACLS -> new CreateAclsHandler(controller);
            case DELETE_ACLS -> new DeleteAclsHandler(controller);
            case DESCRIBE_USER_SCRAM_CREDENTIALS -> new DescribeUserScramCredentialsHandler(policies);
            case ALTER_USER_SCRAM_CREDENTIALS -> new AlterUserScramCredentialsHandler(controller);
            case DESCRIBE_CLIENT_QUOTAS -> new DescribeClientQuotasHandler(policies);
            case ALTER_CLIENT_QUOTAS -> new AlterClientQuotasHandler(controller);
            case ELECT_LEADERS -> new ElectLeadersHandler(cluster, partitions);
            case ALTER_PARTITION_REASSIGNMENTS ->
                new AlterPartitionReassignmentsHandler(cluster, partitions, controller);
            case LIST_PARTITION_REASSIGNMENTS -> new ListPartitionReassignmentsHandler();
            case ALTER_REPLICA_LOG_DIRS -> new AlterReplicaLogDirsHandler(partitions, logDirs);
            case DESCRIBE_QUORUM -> new DescribeQuorumHandler(cluster, metadataEndOffset, clock);
            case UPDATE_FEATURES -> new UpdateFeaturesHandler();
        };
    }

    private ConfigChanges changes(BrokerSettings settings) {
        return new ConfigChanges(controller, settings);
    }

    private TransactionGate gate(BrokerSettings settings) {
        return new TransactionGate(enrolments, settings.flag(BrokerSetting.TRANSACTION_PARTITION_VERIFICATION_ENABLE));
    }
}
