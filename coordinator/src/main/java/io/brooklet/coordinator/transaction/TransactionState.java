package io.brooklet.coordinator.transaction;

import io.brooklet.wire.MalformedException;
import java.util.Set;
import java.util.stream.Stream;

/** The state of a transactional id, with the number that Kafka stores and the name that its APIs use. */
public enum TransactionState {
    EMPTY(0, "Empty"),
    ONGOING(1, "Ongoing"),
    PREPARE_COMMIT(2, "PrepareCommit"),
    PREPARE_ABORT(3, "PrepareAbort"),
    COMPLETE_COMMIT(4, "CompleteCommit"),
    COMPLETE_ABORT(5, "CompleteAbort");

    /** Kafka's transient states, which are never stored. A ListTransactions filter may still name them. */
    private static final Set<String> TRANSIENT_NAMES = Set.of("Dead", "PrepareEpochFence");

    private final byte stored;
    private final String title;

    TransactionState(int stored, String title) {
        this.stored = (byte) stored;
        this.title = title;
    }

    public static TransactionState of(byte stored) {
        for (TransactionState state : values()) {
            if (state.stored == stored) {
                return state;
            }
        }
        throw new MalformedException("a transaction has the unknown state " + stored);
    }

    static boolean isStateName(String title) {
        return TRANSIENT_NAMES.contains(title) || Stream.of(values()).anyMatch(state -> state.title.equals(title));
    }

    byte stored() {
        return stored;
    }

    public String title() {
        return title;
    }

    /** Whether the outcome is decided, and markers may still be missing. */
    boolean isPrepared() {
        return this == PREPARE_COMMIT || this == PREPARE_ABORT;
    }

    boolean isComplete() {
        return this == COMPLETE_COMMIT || this == COMPLETE_ABORT;
    }

    boolean isCommit() {
        return this == PREPARE_COMMIT || this == COMPLETE_COMMIT;
    }
}
