package io.brooklet.compat.history;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** How a client means to end a transaction. */
enum Fate {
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

    private static final List<Fate> DECK = Arrays.stream(values())
            .flatMap(fate -> Collections.nCopies(fate.weight, fate).stream())
            .toList();

    private final int weight;

    Fate(int weight) {
        this.weight = weight;
    }

    static Fate draw(Random random, boolean mayOrphan) {
        Fate fate = DECK.get(random.nextInt(DECK.size()));
        return fate == ORPHAN && !mayOrphan ? COMMIT : fate;
    }
}
