package io.brooklet.harness.finding;

import io.brooklet.wire.Printable;
import io.brooklet.wire.TopicPartition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One mistake of one client.
 *
 * @param offsets those that the evidence names, in its order
 * @param count how often it happened. The other fields are of the first time
 */
public record Finding(
        String kind,
        String clientId,
        @Nullable String group,
        @Nullable String topic,
        @Nullable Integer partition,
        List<Long> offsets,
        long count,
        String evidence,
        String fix) {
    static Finding of(FindingKind kind, String clientId, String evidence) {
        return new Finding(kind.id(), clientId, null, null, null, List.of(), 1, evidence, kind.fix);
    }

    Finding at(TopicPartition where, Long... named) {
        return new Finding(
                kind, clientId, group, where.topic(), where.partition(), List.of(named), count, evidence, fix);
    }

    Finding inGroup(@Nullable String groupId) {
        return new Finding(kind, clientId, groupId, topic, partition, offsets, count, evidence, fix);
    }

    Finding withCount(long times) {
        return new Finding(kind, clientId, group, topic, partition, offsets, times, evidence, fix);
    }

    Finding withFix(String other) {
        return new Finding(kind, clientId, group, topic, partition, offsets, count, evidence, other);
    }

    @Override
    public String toString() {
        return kind + " by client " + Printable.of(clientId)
                + (group == null ? "" : " of group " + Printable.of(group))
                + (topic == null ? "" : " in " + topic + "-" + partition)
                + (count == 1 ? "" : " (" + count + " times)")
                + ": " + evidence + " " + fix;
    }
}
