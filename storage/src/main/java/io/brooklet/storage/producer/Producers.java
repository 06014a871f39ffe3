package io.brooklet.storage.producer;

import io.brooklet.wire.batch.RecordBatch;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The producers of one partition, by id. */
public final class Producers {
    private final Map<Long, ProducerState> byId = new HashMap<>();

    public @Nullable ProducerState get(long id) {
        return byId.get(id);
    }

    /** Takes note of a batch that is now in the log. */
    public void admit(RecordBatch batch, long nowMs) {
        if (batch.hasProducer() && !batch.isControl()) {
            byId.put(batch.producerId(), ProducerState.after(get(batch.producerId()), batch, nowMs));
        }
    }

    /** Adds stored states for the producers that are not known yet. */
    public void restore(Collection<ProducerState> states) {
        for (ProducerState state : states) {
            byId.putIfAbsent(state.id(), state);
        }
    }

    /** Returns whether any producer was forgotten. */
    public boolean forgetIf(Predicate<ProducerState> expired) {
        return byId.values().removeIf(expired);
    }

    public List<ProducerState> copy() {
        return List.copyOf(byId.values());
    }
}
