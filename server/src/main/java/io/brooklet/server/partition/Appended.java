package io.brooklet.server.partition;

/**
 * Where a batch went, now or when it was first sent.
 *
 * @param maxTimestampMs as it was stored
 */
public record Appended(long baseOffset, long maxTimestampMs) {}
