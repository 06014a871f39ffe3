package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawMember;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.message.SyncGroupResponseData;
import org.junit.jupiter.api.Test;

/** What Confluent's Schema Registry asks of a broker, asked with the ordinary clients. The registry itself is not run. */
@SpreadLeaders
class SchemaRegistryRequirementsIT extends Scenario {
    @Test
    void itsTopicHasOnePartitionAndIsOnlyCompacted() throws Exception {
        Admin admin = clients.admin();
        NewTopic wanted = createTopic();
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, wanted.name());

        assertThat(admin.listTopics().names().get()).contains(wanted.name());
        assertThatThrownBy(() -> admin.createTopics(List.of(wanted)).all().get())
                .hasCauseInstanceOf(TopicExistsException.class);
        assertThat(admin.describeConfigs(List.of(resource))
                        .all()
                        .get()
                        .get(resource)
                        .get("cleanup.policy")
                        .value())
                .isEqualTo("compact");
        assertThat(clients.consumer(Map.of()).partitionsFor(wanted.name())).hasSize(1);
    }

    /** It learns where the log ends by writing a record with no value, and waits until its reader has come that far. */
    @Test
    void aReaderReachesTheOffsetThatAWriteWasGiven() throws Exception {
        String name = createTopic().name();
        var producer = clients.producer(Map.of("acks", "-1", "enable.idempotence", true));
        producer.send(new ProducerRecord<>(name, 0, "schema", "{}"));
        long end =
                producer.send(new ProducerRecord<>(name, 0, "noop", null)).get().offset();

        var reader = clients.consumer(Map.of("group.id", unique("registry")));
        reader.assign(List.of(new TopicPartition(name, 0)));
        reader.seekToBeginning(reader.assignment());

        assertThat(Clients.read(reader, 2))
                .extracting(ConsumerRecord::offset, ConsumerRecord::value)
                .containsExactly(tuple(0L, "{}"), tuple(end, null));
    }

    @Test
    void itElectsItsLeaderInAGroupWithAProtocolOfItsOwn() throws Exception {
        RawGroup group = newGroup();
        RawMember member = newMember(group).offering("{\"host\":\"registry\"}", "v0");
        member.joinRequest().setProtocolType("sr");

        var joined = member.join();
        var synced = member.wire()
                .call(
                        member.syncRequest(Map.of(member.id(), "{\"master\":\"registry\"}"))
                                .setProtocolName("v0"),
                        5,
                        SyncGroupResponseData.class);

        assertThat(joined.leader()).isEqualTo(member.id());
        assertThat(joined.members().get(0).metadata()).asString(UTF_8).isEqualTo("{\"host\":\"registry\"}");
        assertThat(synced.assignment()).asString(UTF_8).isEqualTo("{\"master\":\"registry\"}");
        assertThat(clients.admin().listGroups().all().get())
                .filteredOn(each -> each.groupId().equals(group.id()))
                .extracting(GroupListing::protocol)
                .containsExactly("sr");
    }

    /** It asks for three replicas, or as many as there are brokers. */
    private NewTopic createTopic() throws Exception {
        int brokers = clients.admin().describeCluster().nodes().get().size();
        var topic = new NewTopic(unique("_schemas"), 1, (short) Math.min(3, brokers))
                .configs(Map.of("cleanup.policy", "compact"));
        clients.admin().createTopics(List.of(topic)).all().get();
        topics.await(topic.name(), 1);
        return topic;
    }
}
