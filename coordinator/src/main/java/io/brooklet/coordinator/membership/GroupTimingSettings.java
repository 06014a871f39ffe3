package io.brooklet.coordinator.membership;

/**
 * The timing and size settings that consumer, Streams and share groups have in common.
 *
 * @param maxHeartbeatIntervalMs how far the heartbeat interval may grow with the group
 * @param assignmentIntervalMs the minimum time between two target assignments
 */
public record GroupTimingSettings(
        int heartbeatIntervalMs,
        int maxHeartbeatIntervalMs,
        int sessionTimeoutMs,
        int assignmentIntervalMs,
        int maxSize) {
    /** It keeps a large group to 100 heartbeats a second. */
    private static final long INTERVAL_PER_MEMBER_MS = 10;

    public int heartbeatIntervalMs(int members) {
        return (int) Math.max(heartbeatIntervalMs, Math.min(maxHeartbeatIntervalMs, members * INTERVAL_PER_MEMBER_MS));
    }
}
