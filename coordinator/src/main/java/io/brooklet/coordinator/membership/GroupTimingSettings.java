package io.brooklet.coordinator.membership;

/**
 * The timing and size settings that consumer, Streams and share groups have in common.
 *
 * @param assignmentIntervalMs the minimum time between two target assignments
 */
public record GroupTimingSettings(
        int heartbeatIntervalMs, int sessionTimeoutMs, int assignmentIntervalMs, int maxSize) {}
