package io.brooklet.broker.partition;

/**
 * Where a batch went, now or when it was first sent.
 *
 * @param maxTimestampMs as it was stored
 */
public record AppendInfo(long baseOffset, long maxTimestampMs) {}
