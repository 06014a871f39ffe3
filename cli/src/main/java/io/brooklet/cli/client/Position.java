package io.brooklet.cli.client;

import java.time.Instant;

/** A place in each of some partitions. One outside a partition's log means the nearer end of it. */
public sealed interface Position {
    Position BEGINNING = new Offset(0);
    Position END = new BeforeEnd(0);

    /** This very offset. */
    record Offset(long offset) implements Position {}

    /** So many offsets before the end. */
    record BeforeEnd(long count) implements Position {}

    /** The first record whose timestamp is this or later, or the end if there is none. */
    record Time(Instant time) implements Position {}
}
