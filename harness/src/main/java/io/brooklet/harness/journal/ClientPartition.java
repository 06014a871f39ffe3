package io.brooklet.harness.journal;

import io.brooklet.wire.TopicPartition;

/**
 * A client id and a partition that it reads. A Fetch names no group, so consumers are identified by their client ids.
 */
public record ClientPartition(String clientId, TopicPartition partition) {}
