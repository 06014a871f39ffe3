package io.brooklet.coordinator.shard;

import io.brooklet.time.Clock;
import java.util.List;
import java.util.function.BiFunction;

/** An operation's result and records, for a caller that commits them itself and discards the machine on failure. */
public record Proposal<T>(T answer, List<StoredRecord> records) {
    /** The operation may append plain records, and do nothing else with its step. */
    public static <M extends StateMachine, T> Proposal<T> of(M machine, Clock clock, BiFunction<M, Step, T> operation) {
        var step = new Step(machine, () -> true, clock);
        T answer = operation.apply(machine, step);
        LogEntry entry = step.entry();
        return new Proposal<>(answer, entry == null ? List.of() : entry.records());
    }
}
