package io.brooklet.coordinator.membership;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UniformAssignorTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 40})
    void aNewMemberTakesItsShareAndNothingElseMoves(int membersBefore) {
        List<Integer> units = IntStream.range(0, 23).boxed().toList();
        Map<String, SortedSet<Integer>> before =
                UniformAssignor.of(List.of(new UniformAssignor.Pool<>(members(membersBefore), units)), List.of());

        Map<String, SortedSet<Integer>> after = UniformAssignor.of(
                List.of(new UniformAssignor.Pool<>(members(membersBefore + 1), units)), List.of(Map.copyOf(before)));

        assertThat(after.get("m" + membersBefore)).hasSize(23 / (membersBefore + 1));
        before.forEach(
                (member, had) -> assertThat(had.containsAll(after.get(member))).isTrue());
        assertThat(after.values().stream().flatMap(Set::stream)).containsExactlyInAnyOrderElementsOf(units);
    }

    @Test
    void aMemberThatCanTakeMoreLeavesTheSharedUnitsToOthers() {
        var pools = List.of(
                new UniformAssignor.Pool<>(List.of("wide"), List.of(1, 2, 3)),
                new UniformAssignor.Pool<>(List.of("narrow", "wide"), List.of(4, 5, 6)));

        assertThat(UniformAssignor.of(pools, List.of(Map.of("wide", Set.of(1, 2, 3, 4, 5, 6))))
                        .get("narrow"))
                .containsExactly(4, 5, 6);
    }

    @Test
    void copiesOfAUnitGoToDifferentMembersAndLeaveNoneIdle() {
        var pool = new UniformAssignor.Pool<>(members(5), List.of(1, 2, 3, 1, 2, 3));

        Map<String, SortedSet<Integer>> shares =
                UniformAssignor.of(List.of(pool), List.of(Map.of("m0", Set.of(1, 2, 3))));

        assertThat(shares.values()).extracting(Set::size).containsExactlyInAnyOrder(2, 1, 1, 1, 1);
    }

    private static List<String> members(int count) {
        return IntStream.range(0, count).mapToObj(index -> "m" + index).toList();
    }
}
