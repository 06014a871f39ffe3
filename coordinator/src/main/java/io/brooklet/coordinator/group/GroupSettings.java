package io.brooklet.coordinator.group;

import io.brooklet.coordinator.classic.ClassicSettings;

/**
 * The broker's settings for groups and their offsets.
 *
 * @param maxCommitBytes the most that one request may add to the log
 */
public record GroupSettings(
        ClassicSettings classic,
        int maxOffsetMetadataLength,
        int maxCommitBytes,
        long offsetRetentionMs,
        long expiryIntervalMs) {}
