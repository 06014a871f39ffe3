package io.brooklet.coordinator.streams;

import io.brooklet.coordinator.membership.GroupTimingSettings;
import java.util.List;

/**
 * The settings of one Streams group.
 *
 * @param rackAwareTags the client tags in which a task's copies should differ
 * @param taskOffsetIntervalMs how often members report their changelog offsets
 * @param acceptableRecoveryLag how far behind a member may think a task is and still be caught up
 */
public record StreamsSettings(
        GroupTimingSettings timing,
        int initialDelayMs,
        int standbyReplicas,
        List<String> rackAwareTags,
        int taskOffsetIntervalMs,
        long acceptableRecoveryLag) {}
