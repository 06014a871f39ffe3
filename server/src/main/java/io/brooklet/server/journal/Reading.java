package io.brooklet.server.journal;

import io.brooklet.wire.TopicPartition;

/** One client's reading of one partition. A Fetch names no group, so consumers are known by their client ids. */
public record Reading(String clientId, TopicPartition partition) {}
