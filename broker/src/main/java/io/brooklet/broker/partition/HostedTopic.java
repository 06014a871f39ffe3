package io.brooklet.broker.partition;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A topic and its partitions on this node. A partition that has no log here, or whose log could not be opened, is represented by the error.
 *
 * @param broker the simulated broker whose clients see it, or null where that is the node itself
 */
public record HostedTopic(
        Topic topic,
        List<Result<Partition>> partitions,
        @Nullable Leadership broker) {
    static final Result<Partition> ELSEWHERE =
            Result.failed(ErrorCode.NOT_LEADER_OR_FOLLOWER, "This node has no replica of the partition.");

    HostedTopic(Topic topic, List<Result<Partition>> partitions) {
        this(topic, partitions, null);
    }

    /** The partition, if it can serve a client that believes in the given leader epoch. */
    public Result<Partition> leader(int index, int clientEpoch) {
        return served(index, clientEpoch, /* evenAsFollower= */ false);
    }

    /** The same, or with {@code evenAsFollower} if consumers may fetch from this broker's replica. */
    public Result<Partition> served(int index, int clientEpoch, boolean evenAsFollower) {
        Result<Partition> found = find(index);
        if (!(found instanceof Result.Ok<Partition> open)) {
            return found;
        }
        return broker == null
                ? open.value().asLeader(clientEpoch)
                : open.value().servedBy(broker, clientEpoch, evenAsFollower);
    }

    /** How many of the partitions this node has a replica of, online or not. */
    public int replicaCount() {
        return (int) partitions.stream().filter(HostedTopic::isReplica).count();
    }

    static boolean isReplica(Result<Partition> partition) {
        return partition.errorCode() != ELSEWHERE.errorCode();
    }

    /** See {@link Partition#asReplica}. */
    public Result<Partition> replica(int index) {
        return find(index).flatMap(Partition::asReplica);
    }

    private Result<Partition> find(int index) {
        if (!topic.hasPartition(index)) {
            return Result.failed(
                    ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
                    "Topic '" + topic.name() + "' has no partition " + index + ".");
        }
        return partitions.get(index);
    }

    /** The partitions that the broker has a replica of, and whose logs are open. */
    public List<Partition> open() {
        var open = new ArrayList<Partition>();
        for (Result<Partition> partition : partitions) {
            if (partition instanceof Result.Ok<Partition> ok
                    && (broker == null || broker.followerEndOffset(ok.value().id()) != Leadership.NO_REPLICA)) {
                open.add(ok.value());
            }
        }
        return open;
    }
}
