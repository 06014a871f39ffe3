package io.brooklet.harness.finding;

import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import java.net.InetSocketAddress;

/**
 * One offset that a commit has stored.
 *
 * @param address tells the client's connections apart
 * @param previous -1 if the group had none
 * @param time a count of events
 */
record OffsetChange(
        String clientId,
        InetSocketAddress address,
        OffsetCommit commit,
        TopicIdPartition id,
        TopicPartition partition,
        long previous,
        long offset,
        long time) {
    GroupPartition key() {
        return new GroupPartition(commit.groupId(), id);
    }

    Finding finding(FindingKind kind, String evidence, Long... offsets) {
        return Finding.of(kind, clientId, evidence).inGroup(commit.groupId()).at(partition, offsets);
    }
}
