package io.brooklet.coordinator.shard;

/** State that is rebuilt by replaying a log. */
public interface StateMachine {

    /** Applies a record. Nothing else may change what has to survive a restart. */
    void replay(StoredRecord record);

    /** Runs once the log has been replayed, to start timers. It must not append, since a failure would load again. */
    default void onLoaded(Step step) {}
}
