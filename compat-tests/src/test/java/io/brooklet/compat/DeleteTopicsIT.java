package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.ErrorCodes.assertFails;
import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.DeleteTopicsRequestData;
import org.apache.kafka.common.message.DeleteTopicsRequestData.DeleteTopicState;
import org.apache.kafka.common.message.DeleteTopicsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class DeleteTopicsIT extends Scenario {
    @ParameterizedTest
    @Versions(ApiKeys.DELETE_TOPICS)
    void everyVersionDeletesByName(int version) {
        String name = topics.create(2).name();
        String absent = unique("absent");
        var request = new DeleteTopicsRequestData().setTimeoutMs(30_000);
        if (version < 6) {
            request.setTopicNames(List.of(name, absent));
        } else {
            request.setTopics(List.of(new DeleteTopicState().setName(name), new DeleteTopicState().setName(absent)));
        }

        var results =
                wire.call(request, version, DeleteTopicsResponseData.class).responses();

        assertError(results.find(name).errorCode(), Errors.NONE);
        assertError(results.find(absent).errorCode(), Errors.UNKNOWN_TOPIC_OR_PARTITION);
        topics.awaitGone(name);
    }

    @Test
    void aTopicIsDeletedById() throws Exception {
        Topic topic = topics.create(1);
        Uuid unknown = Uuid.randomUuid();

        var results = clients.admin()
                .deleteTopics(TopicCollection.ofTopicIds(List.of(topic.id(), unknown)))
                .topicIdValues();

        results.get(topic.id()).get();
        assertFails(results.get(unknown), Errors.UNKNOWN_TOPIC_ID);
        topics.awaitGone(topic.name());
        assertThat(clients.admin().listTopics().names().get()).doesNotContain(topic.name());
        assertFails(
                clients.admin().describeTopics(List.of(topic.name())).allTopicNames(),
                Errors.UNKNOWN_TOPIC_OR_PARTITION);
    }

    @Test
    void aNameAndAnIdTogetherAreInvalid() {
        Topic topic = topics.create(1);
        var request = new DeleteTopicsRequestData()
                .setTimeoutMs(30_000)
                .setTopics(List.of(new DeleteTopicState().setName(topic.name()).setTopicId(topic.id())));

        assertError(
                wire.call(request, 6, DeleteTopicsResponseData.class)
                        .responses()
                        .find(topic.name())
                        .errorCode(),
                Errors.INVALID_REQUEST);
    }

    @Test
    void aTopicCreatedAgainSharesNothingWithTheOldOne() throws Exception {
        var old = newPartition(Map.of("max.message.bytes", "200"));
        String name = old.topic().name();
        long producer = newProducerId();
        old.append(Batches.idempotent(producer, 0, 0, "old"));

        clients.admin().deleteTopics(List.of(name)).all().get();
        topics.awaitGone(name);
        var fresh = new RawPartition(wire, topics.create(name, 1, Map.of()), 0);

        assertThat(fresh.topic().id()).isNotEqualTo(old.topic().id());
        assertError(old.fetch(0).errorCode(), Errors.UNKNOWN_TOPIC_ID);
        assertError(old.produce(Batches.of("stale")).errorCode(), Errors.UNKNOWN_TOPIC_ID);
        fresh.append(Batches.idempotent(producer, 0, 0, "new".repeat(100)));
        assertThat(fresh.values()).containsExactly("new".repeat(100));
    }
}
