package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Acls;
import io.brooklet.compat.fixture.Topic;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.FeatureUpdate;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.QuorumInfo;
import org.apache.kafka.clients.admin.UpdateFeaturesOptions;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartitionReplica;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.ElectionNotNeededException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the APIs for leaders, replicas, the quorum and features say on a broker that is alone. */
@OneNode
class OneReplicaIT extends Scenario {
    @ParameterizedTest
    @EnumSource(ElectionType.class)
    void aPartitionNeedsNoElection(ElectionType type) throws Exception {
        Topic topic = topics.create(1);

        var results = clients.admin()
                .electLeaders(type, Set.of(topic.partition(0), topic.partition(1)))
                .partitions()
                .get();

        assertThat(results.get(topic.partition(0))).containsInstanceOf(ElectionNotNeededException.class);
        assertThat(results.get(topic.partition(1))).containsInstanceOf(UnknownTopicOrPartitionException.class);
        assertThat(clients.admin().electLeaders(type, null).partitions().get()).doesNotContainKey(topic.partition(0));
    }

    @Test
    void aPartitionCanBeReassignedOnlyToWhereItIs() throws Exception {
        Topic topic = topics.create(4);

        var results = clients.admin()
                .alterPartitionReassignments(Map.of(
                        topic.partition(0), Optional.of(new NewPartitionReassignment(List.of(1))),
                        topic.partition(1), Optional.of(new NewPartitionReassignment(List.of(1, 2))),
                        topic.partition(2), Optional.empty(),
                        topic.partition(9), Optional.of(new NewPartitionReassignment(List.of(1)))))
                .values();

        results.get(topic.partition(0)).get();
        assertFails(results.get(topic.partition(1)), Errors.INVALID_REPLICA_ASSIGNMENT);
        assertFails(results.get(topic.partition(2)), Errors.NO_REASSIGNMENT_IN_PROGRESS);
        assertFails(results.get(topic.partition(9)), Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(clients.admin().listPartitionReassignments().reassignments().get())
                .isEmpty();
    }

    @Test
    void aReplicaCanBePutInItsOwnFolderAndNotInAnUnknownOne() throws Exception {
        var replica = new TopicPartitionReplica(topics.create(1).name(), 0, 1);

        clients.admin()
                .alterReplicaLogDirs(Map.of(replica, broker.dataFolder().toString()))
                .all()
                .get();

        assertFails(
                clients.admin()
                        .alterReplicaLogDirs(Map.of(replica, broker.dataFolder() + "-other"))
                        .all(),
                Errors.LOG_DIR_NOT_FOUND);
    }

    @Test
    void theNodeIsTheQuorumAndItsLogGrowsWithEachChange() throws Exception {
        QuorumInfo before =
                clients.admin().describeMetadataQuorum().quorumInfo().get();
        topics.create(1);
        QuorumInfo after = clients.admin().describeMetadataQuorum().quorumInfo().get();

        assertThat(after.leaderId()).isEqualTo(1);
        assertThat(after.voters())
                .extracting(QuorumInfo.ReplicaState::replicaId)
                .containsExactly(1);
        assertThat(after.highWatermark()).isGreaterThan(before.highWatermark());
    }

    @Test
    void aFeatureCanBeSetToItsLevelAndNotAbove() throws Exception {
        update("group.version", 1).get();

        assertFails(update("group.version", 9), Errors.INVALID_UPDATE_VERSION);
        assertFails(update("colour.version", 1), Errors.INVALID_UPDATE_VERSION);
    }

    @Test
    void withoutAnAuthorizerThereAreNoAclsToListOrMake() {
        AclBinding acl = Acls.binding(
                "ada",
                AclPermissionType.ALLOW,
                AclOperation.READ,
                new ResourcePattern(org.apache.kafka.common.resource.ResourceType.TOPIC, "t", PatternType.LITERAL));

        assertFails(clients.admin().createAcls(List.of(acl)).all(), Errors.SECURITY_DISABLED);
        assertFails(clients.admin().describeAcls(AclBindingFilter.ANY).values(), Errors.SECURITY_DISABLED);
        assertFails(clients.admin().deleteAcls(List.of(AclBindingFilter.ANY)).all(), Errors.SECURITY_DISABLED);
    }

    private Future<Void> update(String feature, int level) {
        return clients.admin()
                .updateFeatures(
                        Map.of(feature, new FeatureUpdate((short) level, FeatureUpdate.UpgradeType.UPGRADE)),
                        new UpdateFeaturesOptions())
                .all();
    }
}
