package io.brooklet.harness.finding;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects findings and suspicions, and counts those of one kind, client and partition together. */
final class FindingTally {
    /** For each kind, so that a frequent one cannot crowd out the others. */
    private static final int MAX_FINDINGS = 50;

    private final Map<Key, Finding> all = new LinkedHashMap<>();

    private record Key(
            boolean isProven,
            String kind,
            String clientId,
            @Nullable String group,
            @Nullable String topic,
            @Nullable Integer partition) {}

    FindingTally copy() {
        var copy = new FindingTally();
        copy.all.putAll(all);
        return copy;
    }

    void add(boolean isProven, Finding finding) {
        var key = new Key(
                isProven, finding.kind(), finding.clientId(), finding.group(), finding.topic(), finding.partition());
        if (all.containsKey(key)
                || all.keySet().stream()
                                .filter(each -> each.isProven == isProven && each.kind.equals(key.kind))
                                .count()
                        < MAX_FINDINGS) {
            all.merge(key, finding, (first, next) -> first.withCount(first.count() + next.count()));
        }
    }

    Findings result() {
        return new Findings(those(true), those(false));
    }

    private List<Finding> those(boolean areProven) {
        return all.entrySet().stream()
                .filter(each -> each.getKey().isProven == areProven)
                .map(Map.Entry::getValue)
                .toList();
    }
}
