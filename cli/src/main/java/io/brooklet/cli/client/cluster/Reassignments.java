package io.brooklet.cli.client.cluster;

import io.brooklet.cli.client.AdminRequests;
import io.brooklet.cli.client.ClusterConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.PolicyViolationException;

/** Has the cluster carry out a plan, and waits for it. What has been submitted goes on if the command is stopped. */
public final class Reassignments {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(5);

    private final AdminRequests requests;
    private final ClusterOperations cluster;
    private final Consumer<String> progress;

    public Reassignments(ClusterConnection connection, Consumer<String> progress) {
        requests = new AdminRequests(connection);
        cluster = new ClusterOperations(connection);
        this.progress = progress;
    }

    /** A node can be in only so many replica lists. Moves to a list that has no room yet wait until others have freed some. */
    public void carryOut(List<Move> plan) {
        List<Move> left = plan;
        while (!left.isEmpty()) {
            var started = new ArrayList<Move>();
            var refused = new ArrayList<Move>();
            for (List<Move> alike :
                    left.stream().collect(Collectors.groupingBy(Move::to)).values()) {
                (submit(alike) ? started : refused).addAll(alike);
            }
            if (started.isEmpty()) {
                throw ClusterState.failure("The nodes are in too many different replica lists to add "
                        + refused.get(0).to()
                        + ": with kafka-reassign-partitions, give some partitions the lists of others.");
            }
            await(started, plan.size() - refused.size(), plan.size());
            left = refused;
        }
        if (!plan.isEmpty()) {
            requireDone(plan);
        }
    }

    /** A reassignment also ends if someone cancels or replaces it. A partition that has been deleted does not count. */
    private void requireDone(List<Move> plan) {
        var now = new HashMap<TopicPartition, PartitionReplicas>();
        cluster.read().partitions().forEach(partition -> now.put(partition.id(), partition));
        for (Move move : plan) {
            PartitionReplicas partition = now.get(move.from().id());
            if (partition != null && !new Move(partition, move.to()).changesNothing()) {
                throw ClusterState.failure("The move of " + partition.id() + " to " + move.to()
                        + " was cancelled or replaced: run the command again.");
            }
        }
    }

    /** False if there is no room for their list. */
    private boolean submit(List<Move> moves) {
        var targets = new HashMap<TopicPartition, Optional<NewPartitionReassignment>>();
        moves.forEach(move -> targets.put(move.from().id(), Optional.of(new NewPartitionReassignment(move.to()))));
        try {
            requests.await(admin -> admin.alterPartitionReassignments(targets).all());
            return true;
        } catch (PolicyViolationException noRoom) {
            return false;
        }
    }

    private void await(List<Move> started, int submitted, int total) {
        long nextReportNanos = System.nanoTime();
        while (true) {
            Set<TopicPartition> moving = cluster.moving();
            List<Move> left = started.stream()
                    .filter(move -> moving.contains(move.from().id()))
                    .toList();
            if (left.isEmpty()) {
                return;
            }
            if (System.nanoTime() - nextReportNanos >= 0) {
                progress.accept(
                        "Moved " + (submitted - left.size()) + " of " + total + " partitions." + obstacleTo(left));
                nextReportNanos = System.nanoTime() + REPORT_INTERVAL.toNanos();
            }
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
    }

    private String obstacleTo(List<Move> left) {
        return cluster.nodes().stream()
                .filter(node -> node.isFenced()
                        && left.stream().anyMatch(move -> move.to().contains(node.id())))
                .map(node -> " Waiting for node " + node.id() + ", which is down.")
                .collect(Collectors.joining());
    }
}
