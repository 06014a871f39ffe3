package io.brooklet.coordinator.membership;

import io.brooklet.wire.TopicPartition;
import java.util.Set;

/** A member of a group of any protocol, and the partitions that it has been given to read. */
public record MemberView(String memberId, String clientId, Set<TopicPartition> partitions) {}
