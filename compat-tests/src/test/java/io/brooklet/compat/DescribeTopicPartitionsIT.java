package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Topic;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.message.DescribeTopicPartitionsRequestData;
import org.apache.kafka.common.message.DescribeTopicPartitionsRequestData.TopicRequest;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

class DescribeTopicPartitionsIT extends Scenario {
    @Test
    void theAdminClientDescribesATopicAcrossPages() throws Exception {
        Topic topic = topics.create(5);

        var described = clients.admin()
                .describeTopics(List.of(topic.name()), new DescribeTopicsOptions().partitionSizeLimitPerResponse(2))
                .allTopicNames()
                .get()
                .get(topic.name());

        assertThat(described.topicId()).isEqualTo(topic.id());
        assertThat(described.partitions())
                .extracting(TopicPartitionInfo::partition)
                .containsExactly(0, 1, 2, 3, 4);
        assertThat(described.partitions()).allSatisfy(partition -> {
            assertThat(partition.leader().id()).isEqualTo(1);
            assertThat(partition.replicas())
                    .extracting(Node::id)
                    .hasSize(nodeCount())
                    .contains(1);
            assertThat(partition.isr()).isEqualTo(partition.replicas());
            assertThat(partition.elr()).isEmpty();
        });
    }

    @Test
    void pagesFollowNameOrderAndEachCursorNamesTheNextPartition() {
        String prefix = unique("paged");
        String a = topics.create(prefix + "-a", 3, Map.of()).name();
        String b = topics.create(prefix + "-b", 1, Map.of()).name();
        String c = topics.create(prefix + "-c", 1, Map.of()).name();
        var request = request(c, a, b).setResponsePartitionLimit(2);

        var first = describe(request);
        assertThat(partitions(first)).containsExactly(a + ":0", a + ":1");
        assertThat(tuple(first.nextCursor().topicName(), first.nextCursor().partitionIndex()))
                .isEqualTo(tuple(a, 2));

        var second = describe(request.setCursor(cursor(a, 2)));
        assertThat(partitions(second)).containsExactly(a + ":2", b + ":0");
        assertThat(tuple(second.nextCursor().topicName(), second.nextCursor().partitionIndex()))
                .isEqualTo(tuple(c, 0));

        var last = describe(request.setCursor(cursor(c, 0)));
        assertThat(partitions(last)).containsExactly(c + ":0");
        assertThat(last.nextCursor()).isNull();
    }

    @Test
    void noNamesMeansAllTopicsFromTheCursorOn() {
        Topic topic = topics.create(3);

        var page = describe(request().setResponsePartitionLimit(2).setCursor(cursor(topic.name(), 1)));

        assertThat(partitions(page)).containsExactly(topic.name() + ":1", topic.name() + ":2");
    }

    @Test
    void unknownAndInvalidNamesGetTheirOwnErrorsAndAreNotCreated() {
        String known = topics.create(1).name();
        String absent = unique("absent");

        assertThat(describe(request(known, absent, "a b")).topics())
                .extracting(t -> t.name(), t -> Errors.forCode(t.errorCode()))
                .containsExactlyInAnyOrder(
                        tuple(known, Errors.NONE),
                        tuple(absent, Errors.UNKNOWN_TOPIC_OR_PARTITION),
                        tuple("a b", Errors.INVALID_TOPIC_EXCEPTION));
        topics.create(absent, 2, Map.of());
    }

    @Test
    void aCursorOutsideTheRequestIsInvalid() {
        String name = topics.create(1).name();

        assertError(
                describe(request(name).setCursor(cursor("elsewhere", 0)))
                        .topics()
                        .find(name)
                        .errorCode(),
                Errors.INVALID_REQUEST);
        assertError(
                describe(request(name).setCursor(cursor(name, -1)))
                        .topics()
                        .find(name)
                        .errorCode(),
                Errors.INVALID_REQUEST);
    }

    private static DescribeTopicPartitionsRequestData request(String... names) {
        return new DescribeTopicPartitionsRequestData()
                .setTopics(Stream.of(names)
                        .map(name -> new TopicRequest().setName(name))
                        .toList());
    }

    private static DescribeTopicPartitionsRequestData.Cursor cursor(String topic, int partition) {
        return new DescribeTopicPartitionsRequestData.Cursor()
                .setTopicName(topic)
                .setPartitionIndex(partition);
    }

    private DescribeTopicPartitionsResponseData describe(DescribeTopicPartitionsRequestData request) {
        return wire.call(request, 0, DescribeTopicPartitionsResponseData.class);
    }

    private static List<String> partitions(DescribeTopicPartitionsResponseData page) {
        return page.topics().stream()
                .flatMap(topic -> topic.partitions().stream().map(p -> topic.name() + ":" + p.partitionIndex()))
                .toList();
    }
}
