package io.brooklet.bench.trial;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.Consumer;

/** A group's only consumer gives half its partitions to a second one, on a fresh broker with default settings. */
public final class SecondMemberRebalance {
    static final String TOPIC = "handover";
    static final int PARTITIONS = 4;
    static final int ROUNDS = 5;

    private static final Duration POLL = Duration.ofMillis(2);
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final Consumer<?, ?> first;
    private final Consumer<?, ?> second;
    private final Duration patience;

    SecondMemberRebalance(Consumer<?, ?> first, Consumer<?, ?> second, Duration patience) {
        this.first = first;
        this.second = second;
        this.patience = patience;
    }

    /** The time of each round. Each has a group of its own. */
    public static Samples timesMs(Trial trial) throws Exception {
        trial.startFreshBroker();
        ClientFactory clients = trial.clients();
        clients.createTopic(TOPIC, PARTITIONS);
        double[] timesMs = new double[trial.scaled(ROUNDS)];
        for (int round = 0; round < timesMs.length; round++) {
            var settings = Map.of("group.protocol", "consumer", "group.id", "handover-" + round);
            try (var first = clients.consumer(settings);
                    var second = clients.consumer(settings)) {
                timesMs[round] = new SecondMemberRebalance(first, second, TIMEOUT)
                                .time(headStart(round))
                                .toNanos()
                        / 1e6;
            }
        }
        return new Samples(timesMs);
    }

    /**
     * How long the first consumer is alone with every partition. Five rounds fall in different fifths of its heartbeat
     * interval, whether that is Kafka's 5 s or Brooklet's 250 ms. None falls in the second after an assignment, in which
     * Kafka would put the next one off.
     */
    static Duration headStart(int round) {
        return Duration.ofMillis(1025 + 1050L * (round % ROUNDS));
    }

    /** The time from the second consumer's subscribe until it has its half. */
    Duration time(Duration headStart) {
        first.subscribe(List.of(TOPIC));
        pollUntil(() -> first.assignment().size() == PARTITIONS, List.of(first));
        long aloneNanos = System.nanoTime();
        while (System.nanoTime() - aloneNanos < headStart.toNanos()) {
            first.poll(POLL);
        }

        long startNanos = System.nanoTime();
        second.subscribe(List.of(TOPIC));
        pollUntil(() -> second.assignment().size() >= PARTITIONS / 2, List.of(first, second));
        Duration time = Duration.ofNanos(System.nanoTime() - startNanos);

        if (first.assignment().size() != PARTITIONS / 2
                || !Collections.disjoint(first.assignment(), second.assignment())) {
            throw new IllegalStateException("The partitions were not split in halves: " + assignments());
        }
        return time;
    }

    private void pollUntil(BooleanSupplier done, List<Consumer<?, ?>> consumers) {
        long startNanos = System.nanoTime();
        while (!done.getAsBoolean()) {
            if (System.nanoTime() - startNanos > patience.toNanos()) {
                throw new IllegalStateException("A consumer did not get its partitions within " + patience.toSeconds()
                        + " s: " + assignments());
            }
            consumers.forEach(consumer -> consumer.poll(POLL));
        }
    }

    private String assignments() {
        return "the first consumer has " + first.assignment() + " and the second " + second.assignment() + ".";
    }
}
