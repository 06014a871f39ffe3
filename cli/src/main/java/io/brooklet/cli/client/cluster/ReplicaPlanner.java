package io.brooklet.cli.client.cluster;

import io.brooklet.coordinator.metadata.ReplicaSets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Spreads partitions over the lists of {@link ReplicaSets}. For each replication factor, the lists' numbers of partitions then
 * differ by at most one, in each topic and in all. Each partition begins in the list that is cheapest for it, and surpluses
 * are passed on along the cheapest chains of lists. That copies little, but not always the least possible.
 */
final class ReplicaPlanner {
    /** What a copy costs besides its bytes. A new leader alone costs 1. */
    private static final long COPY_COST_BYTES = 1 << 20;

    private static final long UNREACHED = Long.MAX_VALUE / 2;

    private final List<List<Integer>> lists;

    /** A partition, and the index of the list that it is planned for. */
    private static final class Choice {
        private final PartitionReplicas partition;
        private final long[] costs;

        /** How many partitions of its topic each list has. The topic's choices share the array. */
        private final int[] ofTopic;

        private int list;

        Choice(PartitionReplicas partition, long[] costs, int[] ofTopic) {
            this.partition = partition;
            this.costs = costs;
            this.ofTopic = ofTopic;
            for (int other = 1; other < costs.length; other++) {
                list = costs[other] < costs[list] ? other : list;
            }
            ofTopic[list]++;
        }

        void moveTo(int other) {
            ofTopic[list]--;
            ofTopic[other]++;
            list = other;
        }
    }

    private ReplicaPlanner(List<List<Integer>> lists) {
        this.lists = lists;
    }

    /**
     * @param racks of the nodes that may have replicas, by id. There must be enough of them for every factor
     * @param factor each partition's replication factor afterwards
     */
    static List<Move> plan(
            List<PartitionReplicas> partitions, Map<Integer, String> racks, ToIntFunction<PartitionReplicas> factor) {
        var moves = new ArrayList<Move>();
        partitions.stream()
                .collect(Collectors.groupingBy(factor::applyAsInt))
                .forEach((size, alike) -> moves.addAll(new ReplicaPlanner(ReplicaSets.of(racks, size)).plan(alike)));
        moves.sort(Comparator.comparing((Move move) -> move.from().topic())
                .thenComparing(move -> move.from().partition()));
        return moves;
    }

    private List<Move> plan(List<PartitionReplicas> partitions) {
        var all = new ArrayList<Choice>();
        for (List<PartitionReplicas> topic : partitions.stream()
                .collect(Collectors.groupingBy(PartitionReplicas::topic))
                .values()) {
            var counts = new int[lists.size()];
            var choices = new ArrayList<Choice>();
            topic.forEach(partition -> choices.add(new Choice(partition, costsOf(partition), counts)));
            evenOut(choices, /* areTopicsEven= */ false);
            all.addAll(choices);
        }
        evenOut(all, /* areTopicsEven= */ true);
        return all.stream()
                .map(choice -> new Move(choice.partition, lists.get(choice.list)))
                .filter(move -> !move.changesNothing())
                .toList();
    }

    private long[] costsOf(PartitionReplicas partition) {
        return lists.stream()
                .map(list -> new Move(partition, list))
                .mapToLong(move -> move.bytesToCopy()
                        + move.copies() * COPY_COST_BYTES
                        + (move.to().get(0).equals(partition.replicas().get(0)) ? 0 : 1))
                .toArray();
    }

    /**
     * With {@code areTopicsEven}, a partition moves only to a list that has fewer of its topic, which keeps the topic even. A
     * fuller list always has such a partition for an emptier one.
     */
    private void evenOut(List<Choice> choices, boolean areTopicsEven) {
        int fewest = choices.size() / lists.size();
        int most = fewest + (choices.size() % lists.size() == 0 ? 0 : 1);
        var counts = new int[lists.size()];
        choices.forEach(choice -> counts[choice.list]++);
        while (true) {
            boolean hasSurplus = Arrays.stream(counts).anyMatch(count -> count > most);
            boolean hasLack = Arrays.stream(counts).anyMatch(count -> count < fewest);
            if (!hasSurplus && !hasLack) {
                return;
            }
            var steps = new Steps(lists.size());
            choices.forEach(choice -> steps.offer(choice, areTopicsEven));
            steps.moveAlongCheapestChain(
                    list -> counts[list] > (hasSurplus ? most : fewest),
                    list -> counts[list] < (hasLack ? fewest : most),
                    counts);
        }
    }

    /** For each pair of lists, the partition that is cheapest to move from the one to the other. */
    private static final class Steps {
        private final long[][] costs;
        private final Choice[][] choices;

        Steps(int listCount) {
            costs = new long[listCount][listCount];
            choices = new Choice[listCount][listCount];
            Arrays.stream(costs).forEach(row -> Arrays.fill(row, UNREACHED));
        }

        void offer(Choice choice, boolean onlyToFewerOfTopic) {
            int from = choice.list;
            for (int to = 0; to < costs.length; to++) {
                long cost = choice.costs[to] - choice.costs[from];
                if (cost < costs[from][to] && !(onlyToFewerOfTopic && choice.ofTopic[to] >= choice.ofTopic[from])) {
                    costs[from][to] = cost;
                    choices[from][to] = choice;
                }
            }
        }

        /** A step that saves something counts as free, so that no chain has a loop. */
        void moveAlongCheapestChain(IntPredicate isSource, IntPredicate isTarget, int[] counts) {
            var distances = new long[costs.length];
            var previous = new int[costs.length];
            Arrays.setAll(distances, list -> isSource.test(list) ? 0 : UNREACHED);
            for (boolean isShorter = true; isShorter; ) {
                isShorter = false;
                for (int from = 0; from < costs.length; from++) {
                    for (int to = 0; to < costs.length; to++) {
                        long distance = distances[from] + Math.max(0, costs[from][to]);
                        if (distance < distances[to]) {
                            distances[to] = distance;
                            previous[to] = from;
                            isShorter = true;
                        }
                    }
                }
            }
            int target = IntStream.range(0, costs.length)
                    .filter(isTarget)
                    .boxed()
                    .min(Comparator.comparingLong(list -> distances[list]))
                    .orElseThrow();
            int list = target;
            for (; !isSource.test(list); list = previous[list]) {
                choices[previous[list]][list].moveTo(list);
            }
            counts[list]--;
            counts[target]++;
        }
    }
}
