package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.ErrorCodes.assertFails;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.compat.fixture.Acls;
import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.SecuredBroker;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.WireClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.SubscriptionPattern;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.TransactionalIdAuthorizationException;
import org.apache.kafka.common.message.ShareAcknowledgeRequestData;
import org.apache.kafka.common.message.ShareAcknowledgeResponseData;
import org.apache.kafka.common.message.ShareFetchRequestData;
import org.apache.kafka.common.message.ShareFetchResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AclsIT extends SecuredScenario {
    private static final String GUEST = SecuredBroker.GUEST;

    private Acls acls;
    private Topic topic;
    private Admin guest;

    @BeforeEach
    void beginWithNoAcl() throws Exception {
        acls = new Acls(clients.admin());
        acls.removeAll();
        topic = topics.create(1);
        guest = Admin.create(asGuest(Map.of()));
    }

    @AfterEach
    void closeGuest() {
        guest.close(Duration.ZERO);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void writingAndReadingATopicAndReadingAGroupAreEnough(String protocol) throws Exception {
        String group = unique("group");
        acls.allow(GUEST, AclOperation.WRITE, ResourceType.TOPIC, topic.name());
        acls.allow(GUEST, AclOperation.READ, ResourceType.TOPIC, topic.name());
        acls.allow(GUEST, AclOperation.READ, ResourceType.GROUP, group);

        clients.producer(asGuest(Map.of()))
                .send(new ProducerRecord<>(topic.name(), "a"))
                .get();
        var consumer = clients.consumer(asGuest(Map.of("group.id", group, "group.protocol", protocol)));
        consumer.subscribe(List.of(topic.name()));

        assertThat(Clients.readValues(consumer, 1)).containsExactly("a");
        consumer.commitSync();
        assertThat(consumer.committed(Set.of(topic.partition(0)))
                        .get(topic.partition(0))
                        .offset())
                .isEqualTo(1);
        assertFails(guest.deleteTopics(List.of(topic.name())).all(), Errors.TOPIC_AUTHORIZATION_FAILED);
        assertFails(
                guest.deleteRecords(Map.of(topic.partition(0), RecordsToDelete.beforeOffset(1)))
                        .all(),
                Errors.TOPIC_AUTHORIZATION_FAILED);
    }

    @Test
    void aTransactionNeedsItsIdAsWellAsItsTopic() throws Exception {
        String id = unique("transactional");
        acls.allow(GUEST, AclOperation.WRITE, ResourceType.TOPIC, topic.name());
        assertThatThrownBy(clients.producer(asGuest(Map.of("transactional.id", id)))::initTransactions)
                .isInstanceOf(TransactionalIdAuthorizationException.class);

        var produce = new RawPartition(connectAs(GUEST), topic, 0);
        assertError(
                produce.produce(
                                9,
                                produce.produceRequest(MemoryRecords.withTransactionalRecords(
                                                Compression.NONE, 7, (short) 0, 0, Batches.records("a")))
                                        .setTransactionalId(id))
                        .errorCode(),
                Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED);

        acls.allow(GUEST, AclOperation.WRITE, ResourceType.TRANSACTIONAL_ID, id);
        var producer = clients.producer(asGuest(Map.of("transactional.id", id)));
        producer.initTransactions();
        producer.beginTransaction();
        producer.send(new ProducerRecord<>(topic.name(), "a"));
        producer.commitTransaction();

        var partition = new RawPartition(wire, topic, 0);
        eventually()
                .untilAsserted(
                        () -> assertThat(clients.readCommitted(partition)).containsExactly("a"));
    }

    @Test
    void aDenialBeatsAPrefixAndAWildcardAndHidesTheTopic() throws Exception {
        String prefix = unique("shop") + ".";
        Stream.of("open", "secret").forEach(name -> topics.create(prefix + name, 1, Map.of()));
        acls.add(Acls.binding(
                "*",
                AclPermissionType.ALLOW,
                AclOperation.READ,
                new ResourcePattern(ResourceType.TOPIC, prefix, PatternType.PREFIXED)));
        acls.add(Acls.binding(
                GUEST,
                AclPermissionType.DENY,
                AclOperation.ALL,
                new ResourcePattern(ResourceType.TOPIC, prefix + "secret", PatternType.LITERAL)));

        assertThat(guest.listTopics().names().get()).containsExactly(prefix + "open");
        assertFails(
                guest.describeTopics(List.of(prefix + "secret")).allTopicNames(), Errors.TOPIC_AUTHORIZATION_FAILED);
        assertFails(guest.describeTopics(List.of(unique("absent"))).allTopicNames(), Errors.TOPIC_AUTHORIZATION_FAILED);
        assertFails(
                guest.describeTopics(List.of(prefix + "absent")).allTopicNames(), Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(guest.describeTopics(
                                List.of(prefix + "open"), new DescribeTopicsOptions().includeAuthorizedOperations(true))
                        .allTopicNames()
                        .get()
                        .get(prefix + "open")
                        .authorizedOperations())
                .containsExactlyInAnyOrder(AclOperation.READ, AclOperation.DESCRIBE);
    }

    @Test
    void anAclForAnotherHostAllowsNothing() throws Exception {
        var resources = new ResourcePattern(ResourceType.TOPIC, topic.name(), PatternType.LITERAL);
        acls.add(new AclBinding(
                resources,
                new AccessControlEntry("User:" + GUEST, "10.1.2.3", AclOperation.READ, AclPermissionType.ALLOW)));
        assertThat(guest.listTopics().names().get()).isEmpty();

        acls.add(new AclBinding(
                resources,
                new AccessControlEntry("User:" + GUEST, "127.0.0.1", AclOperation.READ, AclPermissionType.ALLOW)));
        assertThat(guest.listTopics().names().get()).containsExactly(topic.name());
    }

    @Test
    void aTopicIsCreatedOnlyForWhoMayCreateItAndItsSettingsAreAnotherRight() throws Exception {
        String name = unique("fresh");
        acls.allow(GUEST, AclOperation.WRITE, ResourceType.TOPIC, name);
        assertFails(
                clients.producer(asGuest(Map.of())).send(new ProducerRecord<>(name, "a")),
                Errors.TOPIC_AUTHORIZATION_FAILED);

        acls.allow(GUEST, AclOperation.CREATE, ResourceType.TOPIC, name);
        var created = guest.createTopics(List.of(new NewTopic(name, 1, (short) 1)));

        created.all().get();
        assertFails(created.config(name), Errors.TOPIC_AUTHORIZATION_FAILED);
    }

    @Test
    void aPatternOnTheBrokerMatchesOnlyWhatItsMemberMaySee() throws Exception {
        String prefix = unique("shop") + "-";
        Topic open = topics.create(prefix + "open", 1, Map.of());
        topics.create(prefix + "secret", 1, Map.of());
        acls.allow(GUEST, AclOperation.READ, ResourceType.TOPIC, open.name());
        acls.allow(GUEST, AclOperation.READ, ResourceType.GROUP, "*");
        String group = unique("group");

        clients.pollingConsumer(
                new SubscriptionPattern(prefix + ".*"),
                asGuest(Map.of("group.id", group, "group.protocol", "consumer")));

        eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(clients.admin()
                                .describeConsumerGroups(List.of(group))
                                .all()
                                .get()
                                .get(group)
                                .members())
                        .flatExtracting(member ->
                                member.targetAssignment().orElseThrow().topicPartitions())
                        .containsExactly(open.partition(0)));
    }

    @Test
    void aGroupThatReadsAHiddenTopicIsNotDescribed() throws Exception {
        String group = unique("group");
        clients.pollingConsumer(topic, Map.of("group.id", group, "group.protocol", "consumer"));
        acls.allow(GUEST, AclOperation.DESCRIBE, ResourceType.GROUP, group);
        var asked = new RawGroup(connectAs(GUEST), group);

        eventually()
                .untilAsserted(
                        () -> assertError(asked.describeAsConsumer(1).errorCode(), Errors.TOPIC_AUTHORIZATION_FAILED));
        acls.allow(GUEST, AclOperation.DESCRIBE, ResourceType.TOPIC, topic.name());
        assertThat(asked.describeAsConsumer(1).members()).hasSize(1);
    }

    @Test
    void aShareConsumerCannotAcknowledgeWhatItMayNotRead() throws Exception {
        String group = unique("group");
        acls.allow(GUEST, AclOperation.READ, ResourceType.GROUP, group);
        WireClient member = connectAs(GUEST);
        member.call(
                new ShareFetchRequestData().setGroupId(group).setMemberId("member"), 1, ShareFetchResponseData.class);
        var partition = new ShareAcknowledgeRequestData.AcknowledgePartition()
                .setAcknowledgementBatches(List.of(
                        new ShareAcknowledgeRequestData.AcknowledgementBatch().setAcknowledgeTypes(List.of((byte) 1))));
        var named = new ShareAcknowledgeRequestData.AcknowledgeTopic().setTopicId(topic.id());
        named.partitions().add(partition);
        var request = new ShareAcknowledgeRequestData()
                .setGroupId(group)
                .setMemberId("member")
                .setShareSessionEpoch(1);
        request.topics().add(named);

        var reply = member.call(request, 1, ShareAcknowledgeResponseData.class);

        assertError(
                reply.responses().iterator().next().partitions().get(0).errorCode(), Errors.TOPIC_AUTHORIZATION_FAILED);
    }

    @Test
    void offsetsOfHiddenTopicsAreLeftOutAndCannotBeDeleted() throws Exception {
        String group = unique("group");
        Topic hidden = topics.create(1);
        clients.admin()
                .alterConsumerGroupOffsets(
                        group,
                        Map.of(
                                topic.partition(0),
                                new OffsetAndMetadata(1),
                                hidden.partition(0),
                                new OffsetAndMetadata(2)))
                .all()
                .get();
        acls.allow(GUEST, AclOperation.DELETE, ResourceType.GROUP, group);
        acls.allow(GUEST, AclOperation.READ, ResourceType.TOPIC, topic.name());

        assertThat(guest.listConsumerGroupOffsets(group)
                        .partitionsToOffsetAndMetadata()
                        .get())
                .containsOnlyKeys(topic.partition(0));
        var deleted = guest.deleteConsumerGroupOffsets(group, Set.of(topic.partition(0), hidden.partition(0)));

        assertFails(deleted.partitionResult(hidden.partition(0)), Errors.TOPIC_AUTHORIZATION_FAILED);
        assertThat(clients.admin()
                        .listConsumerGroupOffsets(group)
                        .partitionsToOffsetAndMetadata()
                        .get())
                .containsOnlyKeys(hidden.partition(0));
    }

    @Test
    void aFilterFindsAndDeletesWhatCoversANameOrOnlyWhatSpellsIt() throws Exception {
        AclBinding exact = acls.allow(GUEST, AclOperation.READ, ResourceType.TOPIC, "orders");
        AclBinding all = acls.allow(GUEST, AclOperation.READ, ResourceType.TOPIC, "*");
        AclBinding prefixed = acls.add(Acls.binding(
                GUEST,
                AclPermissionType.ALLOW,
                AclOperation.READ,
                new ResourcePattern(ResourceType.TOPIC, "ord", PatternType.PREFIXED)));
        AclBinding other = acls.allow(GUEST, AclOperation.READ, ResourceType.GROUP, "orders");

        assertThat(clients.admin()
                        .describeAcls(onOrders(PatternType.ANY))
                        .values()
                        .get())
                .containsExactly(exact);
        assertThat(clients.admin()
                        .deleteAcls(List.of(onOrders(PatternType.MATCH)))
                        .all()
                        .get())
                .containsExactlyInAnyOrder(exact, all, prefixed);
        eventually()
                .untilAsserted(() -> assertThat(clients.admin()
                                .describeAcls(AclBindingFilter.ANY)
                                .values()
                                .get())
                        .containsExactly(other));
    }

    @Test
    void anAclThatCouldNeverApplyIsRefused() {
        var cluster = new ResourcePattern(ResourceType.CLUSTER, "mine", PatternType.LITERAL);
        var entry = new AccessControlEntry("guest", "*", AclOperation.READ, AclPermissionType.ALLOW);

        assertFails(
                clients.admin()
                        .createAcls(List.of(Acls.binding(GUEST, AclPermissionType.ALLOW, AclOperation.ALTER, cluster)))
                        .all(),
                Errors.INVALID_REQUEST);
        assertFails(
                clients.admin()
                        .createAcls(List.of(new AclBinding(
                                new ResourcePattern(ResourceType.TOPIC, "t", PatternType.LITERAL), entry)))
                        .all(),
                Errors.INVALID_REQUEST);
    }

    private static AclBindingFilter onOrders(PatternType type) {
        return new AclBindingFilter(
                new ResourcePatternFilter(ResourceType.TOPIC, "orders", type), AccessControlEntryFilter.ANY);
    }

    private Map<String, Object> asGuest(Map<String, Object> own) throws Exception {
        Map<String, Object> settings = secured.logIn("SASL_PLAINTEXT", "PLAIN", GUEST, SecuredBroker.passwordOf(GUEST));
        settings.putAll(own);
        return settings;
    }
}
