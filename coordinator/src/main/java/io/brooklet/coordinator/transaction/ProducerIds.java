package io.brooklet.coordinator.transaction;

import io.brooklet.coordinator.shard.Step;
import io.brooklet.wire.Result;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Prefetched producer ids. A step cannot block, so one that finds none fetches an id and is run again. */
final class ProducerIds {
    private final TransactionParticipants participants;
    private final Deque<Long> available = new ArrayDeque<>();

    ProducerIds(TransactionParticipants participants) {
        this.participants = participants;
    }

    boolean isEmpty() {
        return available.isEmpty();
    }

    long take() {
        return available.remove();
    }

    /** Runs one of the two callbacks in a later step. {@code again} must check the state again: it may have changed. */
    void fetch(Step step, Consumer<Step> again, Consumer<Step> giveUp) {
        step.afterCommit(participants::newProducerId, (later, result) -> {
            if (result instanceof Result.Ok<Long> id) {
                available.add(id.value());
                again.accept(later);
            } else {
                giveUp.accept(later);
            }
        });
    }
}
