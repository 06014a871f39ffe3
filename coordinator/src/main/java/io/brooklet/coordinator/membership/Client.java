package io.brooklet.coordinator.membership;

/** Where a heartbeat came from. */
public record Client(String id, String host, Rights rights) {}
