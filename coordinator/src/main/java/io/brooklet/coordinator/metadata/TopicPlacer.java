package io.brooklet.coordinator.metadata;

import io.brooklet.coordinator.shard.Step;
import io.brooklet.wire.Result;

/** Gives a topic's partitions their {@link Placement}s whenever a client creates or changes it. */
public interface TopicPlacer {
    /** For a broker that has every partition itself. */
    TopicPlacer NONE = new TopicPlacer() {};

    /** The topic to store. Unless it only validates, it also appends the Raft groups that the placements need. */
    default Result<Topic> place(MetadataStateMachine machine, Step step, Topic wanted, boolean validateOnly) {
        return Result.ok(wanted);
    }
}
