package io.brooklet.bench.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecondMemberRebalanceTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final List<Integer> ALL = List.of(0, 1, 2, 3);

    @ParameterizedTest
    @ValueSource(longs = {250, 5000})
    void theRoundsFallInEveryFifthOfAHeartbeatInterval(long intervalMs) {
        assertThat(IntStream.range(0, SecondMemberRebalance.ROUNDS).mapToObj(SecondMemberRebalance::headStart))
                .allMatch(headStart -> headStart.toMillis() > 1000)
                .extracting(headStart -> headStart.toMillis() % intervalMs * 5 / intervalMs)
                .containsExactlyInAnyOrder(0L, 1L, 2L, 3L, 4L);
    }

    @Test
    void aRoundLastsUntilTheSecondConsumerHasItsWholeHalf() {
        var second = assigned(List.of(List.of(), List.of(2), List.of(2, 3)));

        new SecondMemberRebalance(assigned(List.of(ALL, List.of(0, 1))), second, TIMEOUT).time(Duration.ZERO);

        assertThat(second.assignment()).extracting(TopicPartition::partition).containsExactlyInAnyOrder(2, 3);
    }

    @Test
    void aPartitionWithTwoOwnersOrNoneGivesNoFigure() {
        for (List<Integer> kept : List.of(List.of(1, 2), List.of(0))) {
            var rebalance =
                    new SecondMemberRebalance(assigned(List.of(ALL, kept)), assigned(List.of(List.of(2, 3))), TIMEOUT);

            assertThatThrownBy(() -> rebalance.time(Duration.ZERO)).hasMessageContaining("not split in halves");
        }
    }

    @Test
    void aConsumerThatGetsNothingEndsTheRound() {
        var rebalance = new SecondMemberRebalance(assigned(List.of(ALL)), assigned(List.of()), Duration.ofMillis(20));

        assertThatThrownBy(() -> rebalance.time(Duration.ZERO)).hasMessageContaining("did not get its partitions");
    }

    /** A consumer whose polls bring these assignments, one each. */
    private static MockConsumer<byte[], byte[]> assigned(List<List<Integer>> assignments) {
        var consumer = new MockConsumer<byte[], byte[]>("earliest");
        for (List<Integer> indexes : assignments) {
            var partitions = indexes.stream()
                    .map(index -> new TopicPartition(SecondMemberRebalance.TOPIC, index))
                    .toList();
            consumer.schedulePollTask(() -> {
                consumer.rebalance(partitions);
                partitions.forEach(partition -> consumer.seek(partition, 0));
            });
        }
        return consumer;
    }
}
