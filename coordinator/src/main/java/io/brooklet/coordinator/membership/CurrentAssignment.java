package io.brooklet.coordinator.membership;

import io.brooklet.wire.MalformedException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a member has been given. Each unit maps to the member epoch at which it came.
 *
 * @param previousEpoch the epoch before the last change, which a member that missed the reply may still send
 * @param revoking the units that it has been told to give up, and holds until it says that it has
 */
public record CurrentAssignment<U>(
        int epoch,
        int previousEpoch,
        MemberState progress,
        SortedMap<U, Integer> assigned,
        SortedMap<U, Integer> revoking) {
    /** How far a member has got towards its target. */
    public enum MemberState {
        /** It has all of the target of its epoch. */
        STABLE,
        /** It must give units up before it can go on. */
        UNREVOKED,
        /** It waits for units that others still hold. */
        UNRELEASED;

        private static final List<MemberState> IN_STORED_ORDER = List.of(STABLE, UNREVOKED, UNRELEASED);

        /** Protocols number these alike, but for where they begin. */
        public static MemberState of(byte stored, int first) {
            if (stored < first || stored >= first + IN_STORED_ORDER.size()) {
                throw new MalformedException("a member has the unknown state " + stored);
            }
            return IN_STORED_ORDER.get(stored - first);
        }

        public byte stored(int first) {
            return (byte) (first + IN_STORED_ORDER.indexOf(this));
        }
    }

    /** All that a member has, each since the given epoch. */
    public static <U> CurrentAssignment<U> of(int epoch, Collection<U> units) {
        return new CurrentAssignment<>(epoch, epoch, MemberState.STABLE, since(epoch, units), new TreeMap<>());
    }

    public static <U> SortedMap<U, Integer> since(int epoch, Collection<U> units) {
        var epochs = new TreeMap<U, Integer>();
        units.forEach(unit -> epochs.put(unit, epoch));
        return epochs;
    }

    /** Reads one stored entry. If it has no epochs, which the layout allows, its units count from the member's. */
    public static <U> void addStored(
            Map<U, Integer> target,
            List<Integer> partitions,
            IntFunction<U> unit,
            @Nullable List<Integer> epochs,
            int memberEpoch) {
        for (int i = 0; i < partitions.size(); i++) {
            target.put(
                    unit.apply(partitions.get(i)), epochs != null && i < epochs.size() ? epochs.get(i) : memberEpoch);
        }
    }

    public Set<U> units() {
        return assigned.keySet();
    }

    Stream<U> held() {
        return Stream.concat(assigned.keySet().stream(), revoking.keySet().stream());
    }

    /** For a static member that has gone for now, and for its successor, who has seen none of the old epochs. */
    CurrentAssignment<U> carriedTo(int newEpoch) {
        return new CurrentAssignment<>(newEpoch, newEpoch, progress, since(0, units()), since(0, revoking.keySet()));
    }
}
