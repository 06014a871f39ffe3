package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.ErrorCodes.assertFails;
import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.Versions;
import io.brooklet.compat.harness.BrokerKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CreateTopicsIT extends Scenario {
    @ParameterizedTest
    @Versions(ApiKeys.CREATE_TOPICS)
    void everyVersionCreatesATopic(int version) {
        String name = unique("topic");

        var result = topics.requestCreation(version, RawTopics.creatable(name, 3, Map.of("retention.ms", "-1")));

        assertError(result.errorCode(), Errors.NONE);
        Topic topic = topics.await(name, 3);
        assertThat(result.topicId()).isEqualTo(version >= 7 ? topic.id() : Uuid.ZERO_UUID);
        if (version >= 5) {
            assertThat(result.numPartitions()).isEqualTo(3);
            assertThat((int) result.replicationFactor()).isEqualTo(nodeCount());
            assertThat(result.configs())
                    .extracting(c -> c.name(), c -> c.value(), c -> (int) c.configSource())
                    .contains(tuple("retention.ms", "-1", 1), tuple("cleanup.policy", "delete", 5));
        }
    }

    @Test
    void whatKafkaStreamsAsksForIsAccepted() throws Exception {
        String name = unique("changelog");
        var settings = Map.of(
                "message.timestamp.type",
                "CreateTime",
                "segment.bytes",
                "52428800",
                "retention.ms",
                "-1",
                "cleanup.policy",
                "compact,delete");

        var result = clients.admin()
                .createTopics(List.of(new NewTopic(name, Optional.empty(), Optional.empty()).configs(settings)));

        assertThat(result.numPartitions(name).get()).isOne();
        assertThat(result.replicationFactor(name).get()).isEqualTo(nodeCount());
        Config config = result.config(name).get();
        assertThat(settings)
                .allSatisfy((key, value) -> assertThat(config.get(key).value()).isEqualTo(value));
    }

    @Test
    void eachTopicOfARequestSucceedsOrFailsAlone() throws Exception {
        String good = unique("good");
        Map<NewTopic, Errors> bad = Map.of(
                topic(topics.create(1).name()),
                Errors.TOPIC_ALREADY_EXISTS,
                new NewTopic(unique("bad"), 0, (short) 1),
                Errors.INVALID_PARTITIONS,
                new NewTopic(unique("bad"), -2, (short) 1),
                Errors.INVALID_PARTITIONS,
                new NewTopic(unique("bad"), 1, (short) 0),
                Errors.INVALID_REPLICATION_FACTOR,
                new NewTopic(unique("bad"), Map.of(0, List.of(9))),
                Errors.INVALID_REPLICA_ASSIGNMENT,
                new NewTopic(unique("bad"), Map.of(1, List.of(1))),
                Errors.INVALID_REPLICA_ASSIGNMENT,
                topic("a/b"),
                Errors.INVALID_TOPIC_EXCEPTION,
                topic(".."),
                Errors.INVALID_TOPIC_EXCEPTION,
                topic("n".repeat(250)),
                Errors.INVALID_TOPIC_EXCEPTION);

        var results = clients.admin()
                .createTopics(Stream.concat(bad.keySet().stream(), Stream.of(topic(good)))
                        .toList())
                .values();

        assertThat(bad).allSatisfy((topic, error) -> assertFails(results.get(topic.name()), error));
        results.get(good).get();
        topics.await(good, 1);
    }

    @ParameterizedTest
    @CsvSource({
        "no.such.setting, 1",
        "retention.ms, soon",
        "retention.ms, -2",
        "segment.bytes, 1048575",
        "cleanup.policy, shred",
        "compression.type, brotli",
        "message.timestamp.type, createtime",
        "min.cleanable.dirty.ratio, 1.5",
        "min.insync.replicas, 0",
        "preallocate, maybe"
    })
    void aBadSettingIsRefusedAndNothingIsCreated(String key, String value) {
        String name = unique("topic");

        assertError(
                topics.requestCreation(7, RawTopics.creatable(name, 1, Map.of(key, value)))
                        .errorCode(),
                Errors.INVALID_CONFIG);
        topics.create(name, 2, Map.of());
    }

    @Test
    void theLongestNameCanBeWrittenAndDeleted() throws Exception {
        Topic topic = topics.create("n".repeat(249), 1, Map.of());

        assertThat(new RawPartition(wire, topic, 0).append(Batches.of("a"))).isZero();
        clients.admin().deleteTopics(List.of(topic.name())).all().get();
        topics.awaitGone(topic.name());
    }

    @Test
    void namesThatDifferOnlyInDotsAndUnderscoresCollide() {
        String name = unique("topic");
        topics.create(name + ".x", 1, Map.of());

        assertError(
                topics.requestCreation(7, RawTopics.creatable(name + "_x", 1, Map.of()))
                        .errorCode(),
                Errors.INVALID_TOPIC_EXCEPTION);
    }

    @Test
    void aNameGivenTwiceIsInvalid() {
        String name = unique("topic");
        var request = new CreateTopicsRequestData();
        request.topics().add(RawTopics.creatable(name, 1, Map.of()));
        request.topics().add(RawTopics.creatable(name, 2, Map.of()));

        assertThat(wire.call(request, 7, CreateTopicsResponseData.class).topics())
                .extracting(t -> Errors.forCode(t.errorCode()))
                .containsExactly(Errors.INVALID_REQUEST);
    }

    @Test
    void anAssignmentSetsThePartitionCount() throws Exception {
        String name = unique("topic");

        assertThat(clients.admin()
                        .createTopics(List.of(new NewTopic(name, Map.of(0, List.of(1), 1, List.of(1)))))
                        .numPartitions(name)
                        .get())
                .isEqualTo(2);
        topics.await(name, 2);
    }

    @Test
    void validationAloneCreatesNothing() throws Exception {
        String name = unique("topic");
        var validateOnly = new CreateTopicsOptions().validateOnly(true);

        clients.admin().createTopics(List.of(topic(name)), validateOnly).all().get();

        topics.create(name, 2, Map.of());
        assertFails(
                clients.admin().createTopics(List.of(topic(name)), validateOnly).all(), Errors.TOPIC_ALREADY_EXISTS);
    }

    @Test
    void moreReplicasThanNodesAreRefusedByKafkaAndCappedByBrooklet() {
        String name = unique("topic");

        var result = topics.requestCreation(
                7,
                RawTopics.creatable(name, 1, Map.of("min.insync.replicas", "2")).setReplicationFactor((short) 4));

        if (kind == BrokerKind.KAFKA) {
            assertError(result.errorCode(), Errors.INVALID_REPLICATION_FACTOR);
        } else {
            assertError(result.errorCode(), Errors.NONE);
            assertThat(topics.describe(name).partitions().get(0).replicaNodes())
                    .hasSize(nodeCount())
                    .contains(1);
            assertThat(new RawPartition(wire, topics.await(name, 1), 0).append(Batches.of("a")))
                    .isZero();
        }
    }

    private static NewTopic topic(String name) {
        return new NewTopic(name, 1, (short) 1);
    }
}
