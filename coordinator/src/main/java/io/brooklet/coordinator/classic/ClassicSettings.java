package io.brooklet.coordinator.classic;

/** The broker's {@code group.*} settings for classic groups. */
public record ClassicSettings(
        int minSessionTimeoutMs, int maxSessionTimeoutMs, int initialRebalanceDelayMs, int maxSize) {}
