package io.brooklet.coordinator.membership;

import io.brooklet.wire.TopicPartition;
import java.util.Set;

/** A member of a group of any protocol, with its assigned partitions. */
public record MemberView(String memberId, String clientId, Set<TopicPartition> partitions) {}
