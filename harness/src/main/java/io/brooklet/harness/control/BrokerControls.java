package io.brooklet.harness.control;

import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.Await;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.broker.node.BrokerInstance;
import io.brooklet.broker.node.BrokerServer;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.settings.SimulationSettings;
import io.brooklet.broker.simulation.SimulatedBrokers;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The controls of the brokers that {@code brooklet.brokers} simulates. Each returns once leaders and ISRs have settled. Any
 * thread may call them, and every method may throw {@link OperationException}.
 */
public final class BrokerControls {
    private final AdminOperations operations;
    private final BrokerInstance instance;
    private final TestHooks hooks;

    /** What a test needs to know of a broker. */
    public record Status(
            int id, boolean running, boolean held, @Nullable String rack, String address) {}

    private interface Change {
        void run(SimulatedBrokers brokers) throws IOException;
    }

    BrokerControls(AdminOperations operations, TestHooks hooks) {
        this.operations = operations;
        this.hooks = hooks;
        instance = operations.instance();
    }

    /** It also describes a single broker. */
    public List<Status> all() {
        return operations
                .thread()
                .call(() -> instance.brokers().stream().map(this::statusOf).toList());
    }

    public Status status(int brokerId) {
        requireKnown(brokerId);
        return all().stream()
                .filter(status -> status.id == brokerId)
                .findFirst()
                .orElseThrow();
    }

    /** A controlled shutdown: the leaders move, and then the connections close. */
    public void stop(int brokerId) {
        change(brokerId, brokers -> {
            requireListening(brokerId);
            Await.of(brokers.setLive(brokerId, false));
            instance.disconnect(brokerId, /* refuses= */ true);
        });
    }

    /** The connections close first, so the requests under way get no response. */
    public void crash(int brokerId) {
        cutOff(brokerId, /* refuses= */ true);
    }

    /** Like a crash, but a new connection is made and never answered. */
    public void isolate(int brokerId) {
        cutOff(brokerId, /* refuses= */ false);
    }

    /** Brings back a broker that was stopped, crashed or isolated. One that is running stays as it is. */
    public void start(int brokerId) {
        change(brokerId, brokers -> {
            instance.bind(brokerId);
            Await.of(brokers.setLive(brokerId, true));
            instance.accept(brokerId);
        });
    }

    /** Stops a broker if it is running, and starts it. */
    public void restart(int brokerId) {
        change(brokerId, brokers -> {
            if (brokers.isLive(brokerId)) {
                stop(brokerId);
            }
            start(brokerId);
        });
    }

    /** Restarts each broker in turn, and then gives every partition back to its preferred leader. */
    public void rollingRestart() {
        change(brokers -> {
            brokers.ids().forEach(this::restart);
            brokers.trackAll().forEach(partition -> Await.of(brokers.elect(partition, /* unclean= */ false)));
        });
    }

    public void setHeld(int brokerId, boolean held) {
        change(brokerId, brokers -> Await.of(brokers.setHeld(brokerId, held)));
    }

    public void moveLeader(TopicPartition partition, int brokerId) {
        change(brokerId, brokers -> {
            List<Integer> inSync = leaderOf(partition).inSync();
            CompletableFuture<?> moved = brokers.moveLeader(partition, brokerId);
            if (moved == null) {
                throw OperationException.unable("Broker " + brokerId + " cannot lead " + partition
                        + ", whose in-sync replicas are " + inSync + ".");
            }
            Await.of(moved);
        });
    }

    public Leadership.Leader leaderOf(TopicPartition partition) {
        return operations.inspect(node -> {
            operations.topicAdmin().partitionsOf(partition.topic(), partition.partition()); // Refuses a missing one.
            return node.replication().leaderOf(partition);
        });
    }

    /** The partition whose leader is the group's coordinator. */
    public TopicPartition partitionOfGroup(String groupId) {
        return operations.inspect(node -> node.coordinators().groups().partitionOf(groupId));
    }

    public TopicPartition partitionOfTransaction(String transactionalId) {
        return operations.inspect(node -> node.coordinators().transactions().partitionOf(transactionalId));
    }

    /** Throws unless there is such a broker. */
    public void requireKnown(int brokerId) {
        List<Integer> ids =
                instance.brokers().stream().map(SimulationSettings.Broker::id).toList();
        if (!ids.contains(brokerId)) {
            throw OperationException.unknown("broker", "There is no broker " + brokerId + ": the ids are " + ids + ".");
        }
    }

    private void cutOff(int brokerId, boolean refuses) {
        change(brokerId, brokers -> {
            requireListening(brokerId);
            instance.disconnect(brokerId, refuses);
            Await.of(brokers.setLive(brokerId, false));
        });
    }

    private Status statusOf(SimulationSettings.Broker broker) {
        BrokerServer node = instance.node();
        SimulatedBrokers brokers = node == null ? null : node.simulatedBrokers();
        return new Status(
                broker.id(),
                node != null && (brokers == null || brokers.isLive(broker.id())),
                brokers != null && brokers.isHeld(broker.id()),
                broker.rack(),
                broker.listeners().get(0).advertised().toString());
    }

    /** An isolated broker still listens. */
    private void requireListening(int brokerId) {
        if (!instance.sockets().isListening(brokerId)) {
            throw OperationException.unable("Broker " + brokerId + " is not running.");
        }
    }

    private void change(int brokerId, Change change) {
        requireKnown(brokerId);
        change(change);
    }

    private void change(Change change) {
        operations.inspect(node -> {
            hooks.beforeWrite();
            SimulatedBrokers brokers = node.simulatedBrokers();
            if (brokers == null) {
                throw OperationException.unable(
                        "This control needs several brokers in one process: set brooklet.brokers.");
            }
            change.run(brokers);
            hooks.afterChange();
            return true;
        });
    }
}
