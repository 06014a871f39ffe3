package io.brooklet.harness.chaos;

import static java.util.Objects.requireNonNull;

import io.brooklet.admin.operation.OperationException;
import io.brooklet.wire.Printable;
import io.brooklet.wire.api.ApiKey;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a run of chaos is made from. The kinds and the intensity are spelt as in the broker's settings. */
public record ChaosSettings(long seed, List<String> kinds, String intensity) {
    static final List<String> ALL_KINDS =
            Stream.of(ChaosKind.values()).map(ChaosKind::toString).toList();
    private static final Map<String, Integer> MEAN_INTERVALS = Map.of("light", 30, "normal", 10, "heavy", 4);

    /** Throws {@link OperationException} for a value that it cannot have. */
    public ChaosSettings {
        if (seed < 0) {
            throw OperationException.invalid("seed", "A chaos seed cannot be negative, as " + seed + " is.");
        }
        for (String kind : kinds) {
            if (!ALL_KINDS.contains(kind)) {
                throw OperationException.invalid(
                        "kinds",
                        "There is no kind of fault " + Printable.of(kind) + OperationException.guess(kind, ALL_KINDS));
            }
        }
        if (kinds.isEmpty()) {
            throw OperationException.invalid(
                    "kinds", "Chaos needs at least one of these kinds of fault: " + String.join(", ", ALL_KINDS) + ".");
        }
        if (!MEAN_INTERVALS.containsKey(intensity)) {
            throw OperationException.invalid(
                    "intensity", "The intensity must be light, normal or heavy, not " + Printable.of(intensity) + ".");
        }
        kinds = ALL_KINDS.stream().filter(kinds::contains).toList();
    }

    boolean includes(ChaosKind kind) {
        return kinds.contains(kind.toString());
    }

    /** How many requests there are for each fault, on average. One Fetch brings many records, so they are few, and meet more. */
    int meanInterval(ApiKey api) {
        int interval = requireNonNull(MEAN_INTERVALS.get(intensity));
        return api == ApiKey.FETCH ? Math.max(2, interval / 3) : interval;
    }

    @Override
    public String toString() {
        return "seed " + seed + ", " + intensity + " intensity"
                + (kinds.equals(ALL_KINDS) ? "" : ", only " + String.join(", ", kinds));
    }
}
