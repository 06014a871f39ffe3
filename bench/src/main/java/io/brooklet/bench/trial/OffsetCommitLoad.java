package io.brooklet.bench.trial;

import static java.util.Objects.requireNonNull;

import io.brooklet.compat.harness.WireClient;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.OffsetCommitRequestData;

/** An OffsetCommit workload: eight groups, each on its own connection, commit rising offsets one at a time. */
public final class OffsetCommitLoad {
    private static final int GROUPS = 8;

    private OffsetCommitLoad() {}

    public static double perSecond(Trial trial) throws Exception {
        trial.startFreshBroker();
        TopicPartition partition = trial.clients().createTopic("committed", 1).get(0);
        List<String> groups =
                IntStream.range(0, GROUPS).mapToObj(index -> "group-" + index).toList();
        try (Admin admin = trial.clients().admin();
                var sockets = new Connections(trial.broker())) {
            // This waits for the coordinator to be ready.
            admin.alterConsumerGroupOffsets(groups.get(0), Map.of(partition, new OffsetAndMetadata(0)))
                    .all()
                    .get();
            try (var workers = new WorkerThreads(groups.stream()
                    .map(group -> committer(sockets.add(), group, partition))
                    .toList())) {
                double rate = workers.steadyRate(trial);
                long commits = workers.finish();
                long stored = 0;
                for (String group : groups) {
                    var offsets = admin.listConsumerGroupOffsets(group)
                            .partitionsToOffsetAndMetadata()
                            .get();
                    stored += requireNonNull(offsets.get(partition)).offset();
                }
                Counts.require("commits", commits, stored);
                return rate;
            }
        }
    }

    private static WorkerThreads.Step committer(WireClient wire, String group, TopicPartition partition) {
        var sender = new OffsetCommitRequestData().setGroupId(group);
        var offset = new AtomicLong();
        return () -> {
            Requests.commit(wire, sender, partition, offset.incrementAndGet());
            return 1;
        };
    }
}
