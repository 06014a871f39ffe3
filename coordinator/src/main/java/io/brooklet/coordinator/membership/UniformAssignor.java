package io.brooklet.coordinator.membership;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Assigns partitions or tasks evenly, and moves as few as possible. In the result no member has two more than another
 * member that could take one of them.
 */
public final class UniformAssignor<U> {
    private final Map<String, Integer> loads = new HashMap<>();
    private final Comparator<String> byLoad = Comparator.comparingInt(member -> loads.getOrDefault(member, 0));
    private final List<PoolAssignment> poolAssignments = new ArrayList<>();

    /** Units that any of the members can take. A unit that is listed twice goes to two members. */
    public record Pool<U>(List<String> members, List<U> units) {}

    private UniformAssignor() {}

    /** {@code previous} are earlier assignments to keep, by priority. Units kept by the last are moved first. */
    public static <U> Map<String, SortedSet<U>> of(List<Pool<U>> pools, List<Map<String, Set<U>>> previous) {
        var assignor = new UniformAssignor<U>();
        pools.forEach(pool -> assignor.poolAssignments.add(assignor.new PoolAssignment(pool)));
        previous.forEach(previousAssignment -> assignor.poolAssignments.forEach(pool -> pool.keep(previousAssignment)));
        assignor.poolAssignments.forEach(pool -> pool.assignRemaining());
        boolean moved = true;
        while (moved) {
            moved = false;
            for (UniformAssignor<U>.PoolAssignment pool : assignor.poolAssignments) {
                while (pool.moveOne()) {
                    moved = true;
                }
            }
        }
        var assignment = new TreeMap<String, SortedSet<U>>();
        assignor.poolAssignments.forEach(pool -> pool.assigned.forEach((member, units) ->
                assignment.computeIfAbsent(member, first -> new TreeSet<>()).addAll(units)));
        return assignment;
    }

    /** The assignment of one pool while it is being computed. */
    private final class PoolAssignment {
        private final Map<String, List<U>> assigned = new LinkedHashMap<>();
        private final Map<U, Integer> unassigned = new LinkedHashMap<>();
        private final boolean hasCopies;

        PoolAssignment(Pool<U> pool) {
            pool.members.forEach(member -> assigned.put(member, new ArrayList<>()));
            pool.units.forEach(unit -> unassigned.merge(unit, 1, Integer::sum));
            hasCopies = unassigned.size() < pool.units.size();
        }

        void keep(Map<String, Set<U>> previousAssignment) {
            for (String member : assigned.keySet()) {
                for (U unit : previousAssignment.getOrDefault(member, Set.of())) {
                    if (unassigned.getOrDefault(unit, 0) > 0 && canTake(member, unit)) {
                        unassigned.merge(unit, -1, Integer::sum);
                        give(member, unit);
                    }
                }
            }
        }

        void assignRemaining() {
            unassigned.forEach((unit, copies) -> {
                for (int copy = 0; copy < copies; copy++) {
                    assigned.keySet().stream()
                            .filter(member -> canTake(member, unit))
                            .min(byLoad)
                            .ifPresent(member -> give(member, unit));
                }
            });
        }

        /** Moves the newest unit of the most loaded member to the least loaded, if that improves the balance. */
        boolean moveOne() {
            String mostLoaded = assigned.keySet().stream()
                    .filter(member -> !unitsOf(member).isEmpty())
                    .max(byLoad)
                    .orElse(null);
            if (mostLoaded == null) {
                return false;
            }
            String leastLoaded = Collections.min(assigned.keySet(), byLoad);
            if (loads.getOrDefault(mostLoaded, 0) - loads.getOrDefault(leastLoaded, 0) < 2) {
                return false;
            }
            List<U> units = unitsOf(mostLoaded);
            for (int i = units.size() - 1; i >= 0; i--) {
                if (canTake(leastLoaded, units.get(i))) {
                    give(leastLoaded, units.remove(i));
                    loads.merge(mostLoaded, -1, Integer::sum);
                    return true;
                }
            }
            return false;
        }

        private boolean canTake(String member, U unit) {
            return !hasCopies || !unitsOf(member).contains(unit);
        }

        private void give(String member, U unit) {
            unitsOf(member).add(unit);
            loads.merge(member, 1, Integer::sum);
        }

        private List<U> unitsOf(String member) {
            return requireNonNull(assigned.get(member));
        }
    }
}
