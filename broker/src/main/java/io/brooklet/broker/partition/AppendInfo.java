package io.brooklet.broker.partition;

/**
 * The base offset and timestamp that an appended batch got. For a duplicate, they are those of the original.
 *
 * @param maxTimestampMs as it was stored
 */
public record AppendInfo(long baseOffset, long maxTimestampMs) {}
