package io.brooklet.testkit.spring;

import io.brooklet.testkit.Brooklet;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.common.TopicPartition;

/** Subscribes a test's consumer, waits for its assignment, and seeks to the beginning or the end. */
final class Subscription implements ConsumerRebalanceListener {
    // Longer than the default session timeout, since an earlier test may have left a member in the group.
    private static final Duration LIMIT = Duration.ofSeconds(60);
    private static final Duration POLL = Duration.ofMillis(10);

    private final Consumer<?, ?> consumer;
    private final Brooklet brooklet;
    private boolean assigned;

    Subscription(Consumer<?, ?> consumer, Brooklet brooklet) {
        this.consumer = consumer;
        this.brooklet = brooklet;
    }

    void open(List<String> topics, boolean atEnd) {
        if (topics.isEmpty()) {
            throw new IllegalStateException("There is no topic to consume from: name one in @EmbeddedBrooklet.");
        }
        // A consumer that keeps its subscription has no rebalance to wait for.
        assigned = consumer.subscription().equals(Set.copyOf(topics))
                && !consumer.assignment().isEmpty();
        consumer.subscribe(topics, this);
        long deadlineNs = System.nanoTime() + LIMIT.toNanos();
        while (!assigned) {
            if (System.nanoTime() - deadlineNs > 0) {
                throw new IllegalStateException("The consumer got no partitions of " + topics + " in "
                        + LIMIT.toSeconds() + " seconds.\n" + brooklet.report());
            }
            consumer.poll(POLL);
        }
        // Seeks after the last poll, which could have consumed records that the test is waiting for.
        Set<TopicPartition> partitions = consumer.assignment();
        if (atEnd) {
            consumer.seekToEnd(partitions);
        } else {
            consumer.seekToBeginning(partitions);
        }
        // A seek is lazy, and would skip what the test sends before its next poll.
        partitions.forEach(consumer::position);
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        assigned = true;
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
}
