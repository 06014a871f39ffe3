package io.brooklet.testkit;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mistake of an application's, which the broker has seen in its requests.
 *
 * @param kind such as {@code duplicate-write}
 * @param offsets those that the evidence names
 * @param count how often this client made the mistake in this partition. The other fields are of the first time
 * @param evidence what happened, in words that may change
 * @param fix the setting or pattern that usually mends it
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
    static List<Finding> all(List<io.brooklet.harness.finding.Finding> found) {
        return found.stream()
                .map(each -> new Finding(
                        each.kind(),
                        each.clientId(),
                        each.group(),
                        each.topic(),
                        each.partition(),
                        each.offsets(),
                        each.count(),
                        each.evidence(),
                        each.fix()))
                .toList();
    }

    @Override
    public String toString() {
        return new io.brooklet.harness.finding.Finding(
                        kind, clientId, group, topic, partition, offsets, count, evidence, fix)
                .toString();
    }
}
