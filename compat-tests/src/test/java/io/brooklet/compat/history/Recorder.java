package io.brooklet.compat.history;

import io.brooklet.compat.history.History.Outcome;
import io.brooklet.compat.history.History.Pass;
import io.brooklet.compat.history.History.Read;
import io.brooklet.compat.history.History.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Collects a history from every client's thread, and tells them when to stop. */
final class Recorder {
    final EventCounts counts = new EventCounts();

    private final AtomicLong ticks = new AtomicLong();
    private final List<Transaction> transactions = new ArrayList<>();
    private final Queue<Pass> passes = new ConcurrentLinkedQueue<>();
    private volatile boolean stopped;

    /** A number above all that came before. It serves as a time and as a record's value. */
    long tick() {
        return ticks.incrementAndGet();
    }

    synchronized void add(Transaction transaction) {
        transactions.add(transaction);
        counts.add(EventCounts.of(transaction.outcome()));
        if (transaction.outcome() == Outcome.OK) {
            counts.add(EventCounts.commitsOf(transaction.writer()));
        }
        notifyAll();
    }

    /** Paces a reader, so that a history's reads grow no faster than its transactions. It gives up after a moment. */
    synchronized void awaitTransaction() throws InterruptedException {
        wait(100);
    }

    /** The caller's thread adds the reads. */
    Pass beginPass(String reader, TopicPartition partition, long from) {
        Pass pass = new Pass(reader, partition, from, new ArrayList<>());
        passes.add(pass);
        return pass;
    }

    Read read(ConsumerRecord<Long, Long> record) {
        counts.add(EventCounts.READS);
        return new Read(record.offset(), record.value(), tick());
    }

    void stop() {
        stopped = true;
    }

    boolean isStopped() {
        return stopped;
    }

    synchronized List<Transaction> transactions() {
        return List.copyOf(transactions);
    }

    /** Only for after the readers' threads have ended. */
    List<Pass> passes() {
        return List.copyOf(passes);
    }
}
