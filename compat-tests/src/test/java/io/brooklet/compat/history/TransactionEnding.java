package io.brooklet.compat.history;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** How a client means to end a transaction. */
enum TransactionEnding {
    COMMIT(70),
    /** Aborts once the records are stored. */
    ABORT(12),
    /** Aborts while records are on their way. */
    HASTY_ABORT(6),
    /** Closes the producer a moment after asking for the commit. */
    CRASH_IN_COMMIT(4),
    /** Closes the producer, and leaves the transaction to its successor. */
    CRASH(3),
    /** Starts a successor, and then writes and commits as a zombie. */
    FENCED(3),
    /** Closes the producer and never uses its transactional id again, so that only the timeout ends the transaction. */
    ORPHAN(8);

    private static final List<TransactionEnding> DECK = Arrays.stream(values())
            .flatMap(ending -> Collections.nCopies(ending.weight, ending).stream())
            .toList();

    private final int weight;

    TransactionEnding(int weight) {
        this.weight = weight;
    }

    static TransactionEnding draw(Random random, boolean mayOrphan) {
        TransactionEnding ending = DECK.get(random.nextInt(DECK.size()));
        return ending == ORPHAN && !mayOrphan ? COMMIT : ending;
    }
}
