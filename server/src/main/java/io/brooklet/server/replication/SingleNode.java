package io.brooklet.server.replication;

import io.brooklet.server.node.Node;
import io.brooklet.storage.tier.Leader;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicPartition;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A broker that is alone: it leads everything for ever, and a command is committed by applying it. */
public class SingleNode implements Leadership, Replication {
    private final Node node;
    private final Leader leader;

    public SingleNode(Node node, int leaderEpoch) {
        this.node = node;
        leader = new Leader(node.id(), leaderEpoch, List.of(node.id()), List.of(node.id()));
    }

    @Override
    public CompletableFuture<ErrorCode> commit(Replica replica, LogCommand command) {
        return replica.apply(command);
    }

    @Override
    public int localNodeId() {
        return node.id();
    }

    @Override
    public int controllerId() {
        return node.id();
    }

    @Override
    public List<Integer> nodeIds() {
        return leader.replicas();
    }

    @Override
    public List<Node> nodes() {
        return List.of(node);
    }

    @Override
    public Leader leaderOf(TopicPartition partition) {
        return leader;
    }
}
