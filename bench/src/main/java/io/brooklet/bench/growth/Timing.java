package io.brooklet.bench.growth;

import io.brooklet.bench.trial.Samples;
import io.brooklet.compat.harness.BrokerProcess;
import java.util.Arrays;

/** Timing methods that the scaling studies share. */
final class Timing {
    @FunctionalInterface
    interface Work {
        void run() throws Exception;
    }

    private static final int REPEATS = 2_000;
    private static final int STARTS = 3;

    private Timing() {}

    static double onceMs(Work work) throws Exception {
        long startNanos = System.nanoTime();
        work.run();
        return (System.nanoTime() - startNanos) / 1e6;
    }

    /** The median of many repeats, which follow as many unmeasured ones. */
    static double medianUs(Work work) throws Exception {
        double[] timesUs = new double[2 * REPEATS];
        for (int i = 0; i < timesUs.length; i++) {
            timesUs[i] = onceMs(work) * 1e3;
        }
        return new Samples(Arrays.copyOfRange(timesUs, REPEATS, timesUs.length)).median();
    }

    /** The median time from exec after a clean stop until {@code check} has found the data. */
    static double cleanStartMs(BrokerProcess broker, Work check) throws Exception {
        double[] timesMs = new double[STARTS];
        for (int i = 0; i < timesMs.length; i++) {
            broker.stop();
            timesMs[i] = startMs(broker, check);
        }
        return new Samples(timesMs).median();
    }

    /** The fixed part of a start, which would hide how the rest grows. */
    static double emptyStartMs(BrokerProcess broker) throws Exception {
        return cleanStartMs(broker, () -> {});
    }

    static double startMs(BrokerProcess broker, Work check) throws Exception {
        return onceMs(() -> {
            broker.start();
            check.run();
        });
    }
}
