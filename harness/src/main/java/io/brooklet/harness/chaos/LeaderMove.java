package io.brooklet.harness.chaos;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.simulation.SimulatedBrokers;
import io.brooklet.wire.TopicPartition;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A move of a partition's leader between simulated brokers. */
record LeaderMove(TopicPartition partition, int brokerId, CompletableFuture<?> done) {
    /** Null unless another broker has all of the partition's records, so that none is lost. {@code choice} picks among several. */
    static @Nullable LeaderMove start(SimulatedBrokers brokers, @Nullable TopicPartition partition, int choice) {
        Leadership.Leader leader = partition == null ? null : brokers.leaderOf(partition);
        if (partition == null || leader == null) {
            return null;
        }
        List<Integer> others = leader.inSync().stream()
                .filter(id -> id != leader.nodeId() && brokers.isLive(id) && !brokers.isHeld(id))
                .toList();
        if (others.isEmpty()) {
            return null;
        }
        int brokerId = others.get(choice % others.size());
        CompletableFuture<?> done = brokers.moveLeader(partition, brokerId);
        return done == null ? null : new LeaderMove(partition, brokerId, done);
    }
}
