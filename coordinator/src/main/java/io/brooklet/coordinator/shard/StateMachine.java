package io.brooklet.coordinator.shard;

import io.brooklet.wire.MalformedException;

/** State that is rebuilt by replaying a log. */
public interface StateMachine {
    /** Applies a record. Nothing but a replay may change what has to survive a restart. */
    void replay(StoredRecord record);

    /** Applies an entry. Only a machine that takes part in transactions needs to override this. */
    default void replay(LogEntry entry) {
        if (entry instanceof LogEntry.Pending) {
            throw new MalformedException("a batch is part of a transaction, which none in this log can be");
        }
        entry.records().forEach(this::replay);
    }

    /** Starts timers after the replay. Append only from a timer: a failure here would reload in a loop. */
    default void onLoaded(Step step) {}
}
