package io.brooklet.coordinator.simulation;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.wire.ErrorCode;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One protocol's heartbeat, reduced to what the simulation's members need. Units are named by strings. */
interface MemberProtocol {
    String GROUP = "simulated";
    int SESSION_MS = 10_000;
    int REBALANCE_MS = 30_000;

    /** {@code units} is null if the reply has no assignment. */
    record Answer(ErrorCode error, int epoch, Set<String> units) {}

    /** {@code repeatsAll} is for a heartbeat that joins or follows an error. */
    CompletableFuture<Answer> heartbeat(
            GroupCoordinator coordinator, SimulatedMember member, int epoch, boolean repeatsAll);

    /** What two members must never have at once, given that one of them has the units. */
    Stream<String> exclusive(SimulatedMember member);

    /** The units of a member's that count towards balance. */
    default Set<String> work(SimulatedMember member) {
        return member.owned;
    }

    /** Whether members have instance ids and must give units up before others get them. */
    default boolean handsOver() {
        return true;
    }

    static <T> Set<String> names(
            String prefix, List<T> entries, Function<T, Object> key, Function<T, List<Integer>> indexes) {
        return entries.stream()
                .flatMap(entry ->
                        indexes.apply(entry).stream().map(index -> prefix + "/" + key.apply(entry) + "/" + index))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    static <T> List<T> entries(String prefix, Set<String> units, BiFunction<String, List<Integer>, T> entry) {
        return units.stream()
                .map(unit -> unit.split("/"))
                .filter(parts -> parts[0].equals(prefix))
                .map(parts -> entry.apply(parts[1], List.of(Integer.valueOf(parts[2]))))
                .toList();
    }
}
