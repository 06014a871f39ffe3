package io.brooklet.compat.history;

import io.brooklet.compat.history.History.Outcome;
import io.brooklet.compat.history.History.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;

/** Runs one transactional id's transactions, with a new producer after each fatal error. It records what it can know of the outcome. */
final class TransactionRunner implements AutoCloseable {
    private static final Duration LONG_TIMEOUT = Duration.ofMinutes(5);
    private static final Duration SHORT_TIMEOUT = Duration.ofMillis(500);

    private final WorkloadClients clients;
    private final Recorder recorder;
    private final String name;
    private final Random random;
    private final boolean timesOut;
    private int orphans;
    private boolean hasShortTimeout;
    private Producer<Long, Long> producer;
    private long commitTick;

    /** If it times out, a third of its producers have a timeout that races with their commits. Only they leave orphans. */
    TransactionRunner(WorkloadClients clients, Recorder recorder, String name, Random random, boolean timesOut) {
        this.clients = clients;
        this.recorder = recorder;
        this.name = name;
        this.random = random;
        this.timesOut = timesOut;
    }

    String name() {
        return name;
    }

    String transactionalId() {
        return clients.name() + "-" + name + "-" + orphans;
    }

    TransactionEnding drawFate() {
        return TransactionEnding.draw(random, hasShortTimeout);
    }

    /** Makes sure of a producer, and so that no earlier transaction is open. False if the run stopped first. */
    boolean connect() {
        while (producer == null && !recorder.isStopped()) {
            hasShortTimeout = timesOut && random.nextInt(3) == 0;
            producer = clients.producer(name, transactionalId(), hasShortTimeout ? SHORT_TIMEOUT : LONG_TIMEOUT);
            try {
                insist(producer::initTransactions);
                // A send that has to wait for metadata cannot be repeated, and would fail its transaction.
                clients.partitions().forEach(partition -> insist(() -> producer.partitionsFor(partition.topic())));
            } catch (KafkaException e) {
                discardAfter(e);
            }
        }
        return producer != null;
    }

    /** Needs {@link #connect()} first. The last step follows the sends, and is repeated if it times out. */
    Outcome transact(List<Sends.Draft> drafts, Consumer<Producer<Long, Long>> lastStep, TransactionEnding ending)
            throws InterruptedException {
        Sends sends = new Sends(producer, recorder);
        commitTick = History.NONE;
        Outcome outcome;
        try {
            producer.beginTransaction();
            for (Sends.Draft draft : drafts) {
                sends.send(draft);
                if (random.nextInt(drafts.size() * 2) == 0) {
                    sends.await();
                }
            }
            insist(() -> lastStep.accept(producer));
            outcome = end(sends, ending);
            recorder.counts.add(EventCounts.of(ending));
        } catch (TimeoutException e) {
            // The request may still be on its way, so an abort would prove nothing.
            discardAfter(e);
            outcome = outcomeWithoutAnswer();
        } catch (KafkaException | IllegalStateException e) {
            // The client throws the second for a send that follows an error which it has not yet reported.
            recorder.counts.add(EventCounts.of(e));
            outcome = abortAfterError();
        }
        recorder.add(new Transaction(name, outcome, commitTick, sends.writes()));
        return outcome;
    }

    private Outcome end(Sends sends, TransactionEnding ending) throws InterruptedException {
        if (ending != TransactionEnding.COMMIT && ending != TransactionEnding.HASTY_ABORT) {
            sends.await();
        }
        switch (ending) {
            case COMMIT -> {
                commit();
                return Outcome.OK;
            }
            case CRASH_IN_COMMIT -> {
                return crashInCommit();
            }
            case ABORT, HASTY_ABORT -> insist(producer::abortTransaction);
            case CRASH -> close();
            case FENCED -> commitAsZombie(sends);
            case ORPHAN -> {
                close();
                orphans++;
            }
        }
        return Outcome.FAILED;
    }

    /** Half of the commits wait out a restart, and the others give up. None gives up only because the machine is slow. */
    private void commit() {
        commitTick = recorder.tick();
        boolean patient = random.nextBoolean();
        long kills = recorder.counts.get(EventCounts.KILLS);
        insist(producer::commitTransaction, () -> patient || recorder.counts.get(EventCounts.KILLS) == kills);
    }

    /** An interrupt ends the wait for the commit, but not the commit. */
    private Outcome crashInCommit() {
        commitTick = recorder.tick();
        Thread.currentThread().interrupt();
        try {
            producer.commitTransaction();
            return Outcome.OK;
        } catch (InterruptException expected) {
            return Outcome.UNKNOWN;
        } finally {
            Thread.interrupted();
            producer.close(Duration.ofMillis(random.nextInt(3)));
            producer = null;
        }
    }

    private void commitAsZombie(Sends sends) {
        Producer<Long, Long> zombie = producer;
        producer = null;
        try {
            if (connect()) {
                if (random.nextBoolean()) {
                    sends.send(new Sends.Draft(clients.outputs().get(0), History.NONE));
                }
                zombie.commitTransaction();
                throw new AssertionError(name + " committed " + sends.writes() + " after its successor had started.");
            }
        } catch (KafkaException | IllegalStateException refused) {
            recorder.counts.add("zombies.refused");
        } finally {
            zombie.close(Duration.ZERO);
        }
    }

    private Outcome abortAfterError() {
        if (producer == null) {
            return outcomeWithoutAnswer();
        }
        try {
            insist(producer::abortTransaction);
            // On a slow machine, a producer with the short timeout might otherwise fail for ever.
            if (hasShortTimeout && random.nextBoolean()) {
                close();
            }
            return Outcome.FAILED;
        } catch (KafkaException | IllegalStateException fatal) {
            close();
            return outcomeWithoutAnswer();
        }
    }

    private Outcome outcomeWithoutAnswer() {
        return commitTick == History.NONE ? Outcome.FAILED : Outcome.UNKNOWN;
    }

    private void insist(Runnable call) {
        insist(call, () -> true);
    }

    /** Repeats a call for as long as it times out, the run lasts and the caller is willing. */
    private void insist(Runnable call, BooleanSupplier willing) {
        while (true) {
            try {
                call.run();
                return;
            } catch (TimeoutException e) {
                if (recorder.isStopped() || !willing.getAsBoolean()) {
                    throw e;
                }
            }
        }
    }

    private void discardAfter(KafkaException error) {
        recorder.counts.add(EventCounts.of(error));
        close();
    }

    @Override
    public void close() {
        if (producer != null) {
            producer.close(Duration.ZERO);
            producer = null;
        }
    }
}
