package io.brooklet.coordinator.membership;

/** Where a heartbeat came from. */
public record ClientInfo(String id, String host, TopicPermissions rights) {}
