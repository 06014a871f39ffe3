package io.brooklet.coordinator.membership;

/** The client id, host and topic permissions of the client that sent a heartbeat. */
public record ClientInfo(String id, String host, TopicPermissions permissions) {}
