package io.brooklet.cli.client;

import java.time.Instant;

/** A place in each of some partitions. One outside a partition's log means the nearer end of it. */
public sealed interface ReadPosition {
    ReadPosition BEGINNING = new Offset(0);
    ReadPosition END = new BeforeEnd(0);

    /** This very offset. */
    record Offset(long offset) implements ReadPosition {}

    /** So many offsets before the end. */
    record BeforeEnd(long count) implements ReadPosition {}

    /** The first record whose timestamp is this or later, or the end if there is none. */
    record Time(Instant time) implements ReadPosition {}
}
