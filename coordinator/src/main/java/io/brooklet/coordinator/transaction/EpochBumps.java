package io.brooklet.coordinator.transaction;

import io.brooklet.wire.ProducerEpoch;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * For each transactional id, the producer whose epoch was last bumped on its behalf. It may have missed the response,
 * so it may retry with its old epoch. Kafka's record has no field for this, so a restart forgets it.
 */
final class EpochBumps {
    private final Map<String, ProducerEpoch> bumpedProducers = new HashMap<>();

    /** {@code bumped} is null if every earlier producer is fenced. */
    void record(String id, @Nullable ProducerEpoch bumped) {
        bumpedProducers.compute(id, (same, old) -> bumped);
    }

    boolean wasFor(String id, ProducerEpoch producer) {
        return producer.equals(bumpedProducers.get(id));
    }
}
