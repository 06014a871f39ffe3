package io.brooklet.harness.journal;

import io.brooklet.wire.TopicPartition;

/** One client's reading of one partition. A Fetch names no group, so consumers are known by their client ids. */
public record ClientPartition(String clientId, TopicPartition partition) {}
