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
    private final List<Table> tables = new ArrayList<>();

    /** Units that any of the members can take. A unit that is listed twice goes to two members. */
    public record Pool<U>(List<String> members, List<U> units) {}

    private UniformAssignor() {}

    /** {@code claims} are earlier assignments to keep, by priority. Units kept by the last are moved first. */
    public static <U> Map<String, SortedSet<U>> of(List<Pool<U>> pools, List<Map<String, Set<U>>> claims) {
        var balance = new UniformAssignor<U>();
        pools.forEach(pool -> balance.tables.add(balance.new Table(pool)));
        claims.forEach(claim -> balance.tables.forEach(table -> table.honour(claim)));
        balance.tables.forEach(table -> table.dealTheRest());
        boolean moved = true;
        while (moved) {
            moved = false;
            for (UniformAssignor<U>.Table table : balance.tables) {
                while (table.moveOne()) {
                    moved = true;
                }
            }
        }
        var shares = new TreeMap<String, SortedSet<U>>();
        balance.tables.forEach(table -> table.hands.forEach((member, hand) ->
                shares.computeIfAbsent(member, first -> new TreeSet<>()).addAll(hand)));
        return shares;
    }

    /** The assignment of one pool while it is being computed. */
    private final class Table {
        private final Map<String, List<U>> hands = new LinkedHashMap<>();
        private final Map<U, Integer> undealt = new LinkedHashMap<>();
        private final boolean hasCopies;

        Table(Pool<U> pool) {
            pool.members.forEach(member -> hands.put(member, new ArrayList<>()));
            pool.units.forEach(unit -> undealt.merge(unit, 1, Integer::sum));
            hasCopies = undealt.size() < pool.units.size();
        }

        void honour(Map<String, Set<U>> claim) {
            for (String member : hands.keySet()) {
                for (U unit : claim.getOrDefault(member, Set.of())) {
                    if (undealt.getOrDefault(unit, 0) > 0 && canTake(member, unit)) {
                        undealt.merge(unit, -1, Integer::sum);
                        give(member, unit);
                    }
                }
            }
        }

        void dealTheRest() {
            undealt.forEach((unit, copies) -> {
                for (int copy = 0; copy < copies; copy++) {
                    hands.keySet().stream()
                            .filter(member -> canTake(member, unit))
                            .min(byLoad)
                            .ifPresent(member -> give(member, unit));
                }
            });
        }

        /** Moves the newest unit of the most loaded member to the least loaded, if that improves the balance. */
        boolean moveOne() {
            String busiest = hands.keySet().stream()
                    .filter(member -> !hand(member).isEmpty())
                    .max(byLoad)
                    .orElse(null);
            if (busiest == null) {
                return false;
            }
            String idlest = Collections.min(hands.keySet(), byLoad);
            if (loads.getOrDefault(busiest, 0) - loads.getOrDefault(idlest, 0) < 2) {
                return false;
            }
            List<U> hand = hand(busiest);
            for (int i = hand.size() - 1; i >= 0; i--) {
                if (canTake(idlest, hand.get(i))) {
                    give(idlest, hand.remove(i));
                    loads.merge(busiest, -1, Integer::sum);
                    return true;
                }
            }
            return false;
        }

        private boolean canTake(String member, U unit) {
            return !hasCopies || !hand(member).contains(unit);
        }

        private void give(String member, U unit) {
            hand(member).add(unit);
            loads.merge(member, 1, Integer::sum);
        }

        private List<U> hand(String member) {
            return requireNonNull(hands.get(member));
        }
    }
}
