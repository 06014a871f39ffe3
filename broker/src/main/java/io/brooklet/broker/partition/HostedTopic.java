package io.brooklet.broker.partition;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import java.util.ArrayList;
import java.util.List;

/** A topic and its partitions on this node. A partition whose log could not be opened is represented by the error. */
public record HostedTopic(Topic topic, List<Result<Partition>> partitions) {

    /** The partition, if it can serve a client that believes in the given leader epoch. */
    public Result<Partition> leader(int index, int clientEpoch) {
        Result<Partition> found = find(index);
        return found instanceof Result.Ok<Partition> open ? open.value().asLeader(clientEpoch) : found;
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

    /** The partitions whose logs are open. */
    public List<Partition> open() {
        var open = new ArrayList<Partition>();
        for (Result<Partition> partition : partitions) {
            if (partition instanceof Result.Ok<Partition> ok) {
                open.add(ok.value());
            }
        }
        return open;
    }
}
