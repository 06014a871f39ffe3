package io.brooklet.coordinator.group;

import io.brooklet.coordinator.classic.ClassicSettings;

/** The broker's settings for groups and their offsets. */
public record GroupSettings(ClassicSettings classic, int maxOffsetMetadataLength) {}
