package io.brooklet.cli.client;

import java.time.Instant;

/** Where to start reading a partition, or to reset a group to. It is clamped to the log's start and end. */
public sealed interface ReadPosition {
    ReadPosition BEGINNING = new Offset(0);
    ReadPosition END = new BeforeEnd(0);

    /** An absolute offset. */
    record Offset(long offset) implements ReadPosition {}

    /** A number of offsets before the end offset. */
    record BeforeEnd(long count) implements ReadPosition {}

    /** The first record whose timestamp is this or later, or the end if there is none. */
    record Time(Instant time) implements ReadPosition {}
}
