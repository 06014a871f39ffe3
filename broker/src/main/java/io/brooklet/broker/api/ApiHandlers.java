package io.brooklet.broker.api;

import io.brooklet.broker.api.admin.AlterConfigsHandler;
import io.brooklet.broker.api.admin.ConfigChanges;
import io.brooklet.broker.api.admin.CreatePartitionsHandler;
import io.brooklet.broker.api.admin.CreateTopicsHandler;
import io.brooklet.broker.api.admin.DeleteRecordsHandler;
import io.brooklet.broker.api.admin.DeleteTopicsHandler;
import io.brooklet.broker.api.admin.DescribeConfigsHandler;
import io.brooklet.broker.api.admin.DescribeLogDirsHandler;
import io.brooklet.broker.api.admin.IncrementalAlterConfigsHandler;
import io.brooklet.broker.api.admin.ListConfigResourcesHandler;
import io.brooklet.broker.api.admin.LogDirs;
import io.brooklet.broker.api.cluster.ApiVersionsHandler;
import io.brooklet.broker.api.cluster.DescribeClusterHandler;
import io.brooklet.broker.api.cluster.DescribeQuorumHandler;
import io.brooklet.broker.api.cluster.DescribeTopicPartitionsHandler;
import io.brooklet.broker.api.cluster.MetadataHandler;
import io.brooklet.broker.api.cluster.UnregisterBrokerHandler;
import io.brooklet.broker.api.cluster.UpdateFeaturesHandler;
import io.brooklet.broker.api.group.ConsumerGroupDescribeHandler;
import io.brooklet.broker.api.group.ConsumerGroupHeartbeatHandler;
import io.brooklet.broker.api.group.DeleteGroupsHandler;
import io.brooklet.broker.api.group.DescribeGroupsHandler;
import io.brooklet.broker.api.group.FindCoordinatorHandler;
import io.brooklet.broker.api.group.HeartbeatHandler;
import io.brooklet.broker.api.group.JoinGroupHandler;
import io.brooklet.broker.api.group.LeaveGroupHandler;
import io.brooklet.broker.api.group.ListGroupsHandler;
import io.brooklet.broker.api.group.OffsetCommitHandler;
import io.brooklet.broker.api.group.OffsetDeleteHandler;
import io.brooklet.broker.api.group.OffsetFetchHandler;
import io.brooklet.broker.api.group.ShareGroupDescribeHandler;
import io.brooklet.broker.api.group.ShareGroupHeartbeatHandler;
import io.brooklet.broker.api.group.StreamsGroupDescribeHandler;
import io.brooklet.broker.api.group.StreamsGroupHeartbeatHandler;
import io.brooklet.broker.api.group.SyncGroupHandler;
import io.brooklet.broker.api.records.FetchHandler;
import io.brooklet.broker.api.records.ListOffsetsHandler;
import io.brooklet.broker.api.records.OffsetForLeaderEpochHandler;
import io.brooklet.broker.api.records.ProduceHandler;
import io.brooklet.broker.api.refused.DelegationTokenHandler;
import io.brooklet.broker.api.refused.MembershipHandler;
import io.brooklet.broker.api.refused.ShareGroupStateHandler;
import io.brooklet.broker.api.refused.TopologyDescriptionHandler;
import io.brooklet.broker.api.replica.AlterPartitionReassignmentsHandler;
import io.brooklet.broker.api.replica.AlterReplicaLogDirsHandler;
import io.brooklet.broker.api.replica.ElectLeadersHandler;
import io.brooklet.broker.api.replica.ListPartitionReassignmentsHandler;
import io.brooklet.broker.api.security.AlterClientQuotasHandler;
import io.brooklet.broker.api.security.AlterUserScramCredentialsHandler;
import io.brooklet.broker.api.security.CreateAclsHandler;
import io.brooklet.broker.api.security.DeleteAclsHandler;
import io.brooklet.broker.api.security.DescribeAclsHandler;
import io.brooklet.broker.api.security.DescribeClientQuotasHandler;
import io.brooklet.broker.api.security.DescribeUserScramCredentialsHandler;
import io.brooklet.broker.api.security.SaslAuthenticateHandler;
import io.brooklet.broker.api.security.SaslHandshakeHandler;
import io.brooklet.broker.api.share.AlterShareGroupOffsetsHandler;
import io.brooklet.broker.api.share.DeleteShareGroupOffsetsHandler;
import io.brooklet.broker.api.share.DescribeShareGroupOffsetsHandler;
import io.brooklet.broker.api.share.ShareAcknowledgeHandler;
import io.brooklet.broker.api.share.ShareFetchHandler;
import io.brooklet.broker.api.transaction.AddOffsetsToTxnHandler;
import io.brooklet.broker.api.transaction.AddPartitionsToTxnHandler;
import io.brooklet.broker.api.transaction.DescribeProducersHandler;
import io.brooklet.broker.api.transaction.DescribeTransactionsHandler;
import io.brooklet.broker.api.transaction.EndTxnHandler;
import io.brooklet.broker.api.transaction.InitProducerIdHandler;
import io.brooklet.broker.api.transaction.ListTransactionsHandler;
import io.brooklet.broker.api.transaction.TxnOffsetCommitHandler;
import io.brooklet.broker.api.transaction.WriteTxnMarkersHandler;
import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.coordinator.TopicDeletion;
import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.broker.schema.RegisteredSchemas;
import io.brooklet.broker.security.OpenListeners;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.GroupConfigs;
import io.brooklet.broker.share.ShareSessions;
import io.brooklet.broker.transaction.MarkerWriter;
import io.brooklet.broker.transaction.TransactionVerifier;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.SecurityPolicies;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.coordinator.transaction.TransactionCoordinatorClient;
import io.brooklet.time.Clock;
import io.brooklet.wire.api.ApiKey;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Creates the handler for each Kafka API, and gives it the parts of the broker that it uses.
 *
 * @param worker runs the parts of requests that are too slow for an event loop
 */
public record ApiHandlers(
        ClusterView cluster,
        LogDirs logDirs,
        Partitions partitions,
        Supplier<BrokerSettings> currentSettings,
        Controller controller,
        Coordinators coordinators,
        TransactionCoordinatorClient transactionClient,
        ShareCoordinatorClient shareCoordinator,
        ShareSessions shareSessions,
        GroupConfigs groupConfigs,

        SecurityPolicies policies,
        OpenListeners listeners,
        RegisteredSchemas schemas,
        LongSupplier metadataEndOffset,
        Executor worker,
        Clock clock) {

    ApiHandler<?> handlerFor(ApiKey api) {
        BrokerSettings settings = currentSettings.get();
        GroupCoordinator groups = coordinators.groups();
        TransactionCoordinator transactions = coordinators.transactions();
        return switch (api) {
            case PRODUCE -> new ProduceHandler(partitions, verifier(settings), schemas, worker, clock);
            case FETCH -> new FetchHandler(partitions, cluster.leadership(), settings, worker);
            case LIST_OFFSETS -> new ListOffsetsHandler(partitions, worker, clock);
            case OFFSET_FOR_LEADER_EPOCH -> new OffsetForLeaderEpochHandler(partitions);

            case API_VERSIONS -> new ApiVersionsHandler(cluster, settings);
            case METADATA -> new MetadataHandler(cluster, partitions, controller, settings);
            case DESCRIBE_CLUSTER -> new DescribeClusterHandler(cluster);
            case DESCRIBE_TOPIC_PARTITIONS -> new DescribeTopicPartitionsHandler(cluster, partitions, settings);
            case CREATE_TOPICS -> new CreateTopicsHandler(controller, settings);
            case DELETE_TOPICS -> new DeleteTopicsHandler(new TopicDeletion(controller, coordinators, settings));
            case CREATE_PARTITIONS -> new CreatePartitionsHandler(controller);
            case DESCRIBE_CONFIGS -> new DescribeConfigsHandler(cluster, partitions, groupConfigs, settings);
            case LIST_CONFIG_RESOURCES ->
                new ListConfigResourcesHandler(partitions, groupConfigs, cluster.leadership());
            case ALTER_CONFIGS -> new AlterConfigsHandler(changes(settings));
            case INCREMENTAL_ALTER_CONFIGS -> new IncrementalAlterConfigsHandler(changes(settings));
            case DELETE_RECORDS -> new DeleteRecordsHandler(partitions, settings);
            case DESCRIBE_LOG_DIRS -> new DescribeLogDirsHandler(partitions, logDirs, settings, worker);
            case FIND_COORDINATOR -> new FindCoordinatorHandler(cluster, coordinators, settings.release());
            case JOIN_GROUP -> new JoinGroupHandler(groups);
            case SYNC_GROUP -> new SyncGroupHandler(groups);
            case HEARTBEAT -> new HeartbeatHandler(groups);
            case LEAVE_GROUP -> new LeaveGroupHandler(groups);
            case OFFSET_COMMIT -> new OffsetCommitHandler(groups);
            case OFFSET_FETCH -> new OffsetFetchHandler(partitions, groups);
            case OFFSET_DELETE -> new OffsetDeleteHandler(groups);
            case DESCRIBE_GROUPS -> new DescribeGroupsHandler(groups);
            case LIST_GROUPS -> new ListGroupsHandler(groups);
            case DELETE_GROUPS -> new DeleteGroupsHandler(groups, shareCoordinator);
            case CONSUMER_GROUP_HEARTBEAT -> new ConsumerGroupHeartbeatHandler(groups);
            case CONSUMER_GROUP_DESCRIBE -> new ConsumerGroupDescribeHandler(groups);
            case STREAMS_GROUP_HEARTBEAT -> new StreamsGroupHeartbeatHandler(groups);
            case STREAMS_GROUP_DESCRIBE -> new StreamsGroupDescribeHandler(groups);
            case SHARE_GROUP_HEARTBEAT -> new ShareGroupHeartbeatHandler(groups, shareCoordinator);
            case SHARE_GROUP_DESCRIBE -> new ShareGroupDescribeHandler(groups);
            case SHARE_FETCH ->
                new ShareFetchHandler(partitions, shareSessions, shareCoordinator, groupConfigs, settings);
            case SHARE_ACKNOWLEDGE ->
                new ShareAcknowledgeHandler(partitions, shareSessions, shareCoordinator, groupConfigs);
            case DESCRIBE_SHARE_GROUP_OFFSETS -> new DescribeShareGroupOffsetsHandler(partitions, shareCoordinator);
            case ALTER_SHARE_GROUP_OFFSETS -> new AlterShareGroupOffsetsHandler(partitions, groups, shareCoordinator);
            case DELETE_SHARE_GROUP_OFFSETS -> new DeleteShareGroupOffsetsHandler(partitions, groups, shareCoordinator);
            case INIT_PRODUCER_ID -> new InitProducerIdHandler(controller, transactions);
            case ADD_PARTITIONS_TO_TXN -> new AddPartitionsToTxnHandler(partitions, transactions);
            case ADD_OFFSETS_TO_TXN -> new AddOffsetsToTxnHandler(groups, transactions);
            case TXN_OFFSET_COMMIT -> new TxnOffsetCommitHandler(partitions, groups, verifier(settings));
            case END_TXN -> new EndTxnHandler(transactions);
            case WRITE_TXN_MARKERS ->
                new WriteTxnMarkersHandler(new MarkerWriter(partitions, groups), settings.isCluster());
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
                new AlterPartitionReassignmentsHandler(cluster.leadership(), controller);
            case LIST_PARTITION_REASSIGNMENTS ->
                new ListPartitionReassignmentsHandler(cluster.leadership(), partitions);
            case ALTER_REPLICA_LOG_DIRS -> new AlterReplicaLogDirsHandler(partitions, logDirs);
            case DESCRIBE_QUORUM -> new DescribeQuorumHandler(cluster, metadataEndOffset, clock);
            case UPDATE_FEATURES -> new UpdateFeaturesHandler(controller, settings.release());
            case CREATE_DELEGATION_TOKEN, RENEW_DELEGATION_TOKEN, EXPIRE_DELEGATION_TOKEN, DESCRIBE_DELEGATION_TOKEN ->
                new DelegationTokenHandler();
            case UNREGISTER_BROKER -> new UnregisterBrokerHandler(cluster);
            case ADD_RAFT_VOTER, REMOVE_RAFT_VOTER, UNREGISTER_CONTROLLER -> new MembershipHandler(cluster);
            case INITIALIZE_SHARE_GROUP_STATE,
                    READ_SHARE_GROUP_STATE,
                    WRITE_SHARE_GROUP_STATE,
                    DELETE_SHARE_GROUP_STATE,
                    READ_SHARE_GROUP_STATE_SUMMARY -> new ShareGroupStateHandler();
            case STREAMS_GROUP_TOPOLOGY_DESCRIPTION_UPDATE -> new TopologyDescriptionHandler();
        };
    }

    private ConfigChanges changes(BrokerSettings settings) {
        return new ConfigChanges(controller, settings, listeners);
    }

    private TransactionVerifier verifier(BrokerSettings settings) {
        return new TransactionVerifier(
                transactionClient, settings.flag(BrokerSetting.TRANSACTION_PARTITION_VERIFICATION_ENABLE));
    }
}
