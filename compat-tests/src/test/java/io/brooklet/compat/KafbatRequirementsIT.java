package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.compat.fixture.Topic;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.SecurityDisabledException;
import org.apache.kafka.common.quota.ClientQuotaFilter;
import org.apache.kafka.common.quota.ClientQuotaFilterComponent;
import org.junit.jupiter.api.Test;

/** What Kafbat UI asks of a broker to fill its pages, asked with the ordinary clients. Kafbat UI itself is not run. */
@SpreadLeaders
class KafbatRequirementsIT extends Scenario {
    /** Without a release of 2.6 or later it hides quotas, and changes settings in the old way, which drops those not named. */
    @Test
    void theControllersSettingsOrFeaturesNameARecentReleaseAndAllowDeletion() throws Exception {
        Admin admin = clients.admin();
        var controller = new ConfigResource(
                ConfigResource.Type.BROKER,
                admin.describeCluster().controller().get().idString());

        Config settings = admin.describeConfigs(
                        List.of(controller),
                        new DescribeConfigsOptions().includeSynonyms(true).includeDocumentation(true))
                .all()
                .get()
                .get(controller);

        var features = admin.describeFeatures().featureMetadata().get().finalizedFeatures();
        if (!features.containsKey("metadata.version")) {
            assertThat(Float.parseFloat(
                            settings.get("inter.broker.protocol.version").value()))
                    .isGreaterThanOrEqualTo(2.6f);
        }
        assertThat(settings.get("delete.topic.enable").value()).isEqualTo("true");
    }

    @Test
    void theClusterPagesFindAQuorumQuotasAndNoAcls() throws Exception {
        Admin admin = clients.admin();
        var cluster = admin.describeCluster(new DescribeClusterOptions().includeAuthorizedOperations(true));

        assertThat(admin.describeMetadataQuorum().quorumInfo().get().leaderId())
                .isEqualTo(cluster.controller().get().id());
        assertThat(cluster.authorizedOperations().get()).contains(AclOperation.ALTER);
        assertThat(admin.describeClientQuotas(ClientQuotaFilter.contains(
                                List.of(ClientQuotaFilterComponent.ofEntity("user", unique("user")))))
                        .entities()
                        .get())
                .isEmpty();
        assertThatThrownBy(
                        () -> admin.describeAcls(AclBindingFilter.ANY).values().get())
                .hasCauseInstanceOf(SecurityDisabledException.class);
    }

    @Test
    void aTopicsPageFindsItsSizeOffsetsProducersAndGroups() throws Exception {
        Admin admin = clients.admin();
        Topic topic = topics.create(1);
        TopicPartition partition = topic.partition(0);
        String group = unique("group");
        clients.producer(Map.of())
                .send(new ProducerRecord<>(topic.name(), "tea"))
                .get();
        admin.alterConsumerGroupOffsets(group, Map.of(partition, new OffsetAndMetadata(1)))
                .all()
                .get();

        int leader = admin.describeTopics(List.of(topic.name()))
                .allTopicNames()
                .get()
                .get(topic.name())
                .partitions()
                .get(0)
                .leader()
                .id();

        assertThat(admin.describeLogDirs(List.of(leader))
                        .allDescriptions()
                        .get()
                        .get(leader)
                        .values())
                .singleElement()
                .satisfies(folder -> {
                    assertThat(folder.replicaInfos().get(partition).size()).isPositive();
                    assertThat(folder.totalBytes()).isPresent();
                });
        assertThat(admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                        .partitionResult(partition)
                        .get()
                        .offset())
                .isOne();
        assertThat(admin.describeProducers(List.of(partition))
                        .partitionResult(partition)
                        .get()
                        .activeProducers())
                .hasSize(1);
        assertThat(admin.listGroups(ListGroupsOptions.forConsumerGroups()).all().get())
                .extracting(GroupListing::groupId)
                .contains(group);
        assertThat(admin.describeConsumerGroups(List.of(group))
                        .all()
                        .get()
                        .get(group)
                        .coordinator()
                        .id())
                .isBetween(1, nodeCount());
        assertThat(admin.listConsumerGroupOffsets(group)
                        .partitionsToOffsetAndMetadata()
                        .get()
                        .get(partition)
                        .offset())
                .isOne();
    }
}
