package io.brooklet.compat.matrix;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.SecuredBroker;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.WireClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;

/** The broker's side of a trial: a super user's connections, to prepare for a client and to see what it did. */
final class BrokerFixture implements AutoCloseable {
    final SecuredBroker broker;
    final Clients clients;
    final RawTopics topics;
    private final WireClient wire;
    private final List<ExistingGroupMember> neighbours = new ArrayList<>();

    BrokerFixture(BrokerKind kind) throws Exception {
        broker = SecuredBroker.shared(kind);
        clients = new Clients(broker.process().address());
        wire = broker.process().connect();
        topics = new RawTopics(wire);
    }

    /** Brooklet alone unless {@code -Dbrokers} says otherwise, since the matrix is slow. */
    static List<BrokerKind> brokers() {
        return BrokerKind.parseList(System.getProperty("brokers", "brooklet"));
    }

    Admin admin() {
        return clients.admin();
    }

    /** A trial on the plain listener. */
    Trial trial() {
        return new Trial(Map.of("address", broker.process().address()));
    }

    /** Partition 0 of a new topic. */
    RawPartition newPartition(int partitions) {
        return new RawPartition(wire, topics.create(partitions), 0);
    }

    RawPartition newPartitionWith(String... values) {
        RawPartition partition = newPartition(1);
        partition.append(Batches.of(values));
        return partition;
    }

    ExistingGroupMember newNeighbour(String group, RawPartition partition) {
        var neighbour =
                new ExistingGroupMember(clients, group, partition.topic().name());
        neighbours.add(neighbour);
        return neighbour;
    }

    void commit(String group, RawPartition partition, long offset) throws Exception {
        admin().alterConsumerGroupOffsets(group, Map.of(partition.topicPartition(), new OffsetAndMetadata(offset)))
                .all()
                .get();
    }

    void awaitCommitted(String group, RawPartition partition, long offset) {
        eventually().untilAsserted(() -> {
            Map<TopicPartition, OffsetAndMetadata> committed = admin().listConsumerGroupOffsets(group)
                    .partitionsToOffsetAndMetadata()
                    .get();
            assertThat(committed).containsKey(partition.topicPartition());
            assertThat(committed.get(partition.topicPartition()).offset()).isEqualTo(offset);
        });
    }

    void awaitSetting(String topic, String name, String value) {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        eventually().untilAsserted(() -> {
            var settings = admin().describeConfigs(List.of(resource)).all().get();
            assertThat(settings.get(resource).get(name).value()).isEqualTo(value);
        });
    }

    @Override
    public void close() {
        neighbours.forEach(ExistingGroupMember::close);
        wire.close();
        clients.close();
    }
}
