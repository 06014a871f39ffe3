package io.brooklet.coordinator.membership;

/**
 * The settings that every group of the newer protocols has.
 *
 * @param assignmentIntervalMs the least time between two targets
 */
public record GroupTimingSettings(
        int heartbeatIntervalMs, int sessionTimeoutMs, int assignmentIntervalMs, int maxSize) {}
