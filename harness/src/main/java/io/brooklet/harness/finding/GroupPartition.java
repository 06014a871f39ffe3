package io.brooklet.harness.finding;

import io.brooklet.wire.TopicIdPartition;

/** The key of a committed offset. */
record GroupPartition(String groupId, TopicIdPartition partition) {}
