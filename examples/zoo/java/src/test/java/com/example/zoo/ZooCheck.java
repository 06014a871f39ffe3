package com.example.zoo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import io.brooklet.testkit.junit.ChaosTest;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Checks the zoo itself, by running its tests. It runs only under {@code -Dtest=ZooCheck}. */
@TestMethodOrder(MethodOrderer.MethodName.class)
class ZooCheck {
    /** What must catch each bug: the kind of a finding, or the message of the test's own assertion. */
    private static final Map<Class<?>, String> REASONS = Map.of(
            PaymentsTest.class, "duplicate-write",
            RevisionsTest.class, "reordered-write",
            AuditLogTest.class, "the recorded actions",
            SearchIndexTest.class, "commit-went-back",
            InvoicesTest.class, "the invoices' totals",
            PriceFeedTest.class, "the changes since the last call",
            StatementTest.class, "aborted-read",
            ShippingTest.class, "the shipped orders",
            RefundsTest.class, "offsets-outside-transaction");

    private static final String PARALLEL = "junit.jupiter.execution.parallel.";
    private static final String THREADS = "6";

    private record Run(Class<?> test, String name, double seconds, Throwable failure) {}

    @Test
    void bugsPassThePlainTestsAndAreCaughtWithinFiveSeeds() {
        System.setProperty("bugs", "true");
        assertAllPassed(REASONS.size(), run(REASONS.keySet(), Test.class, Map.of()));

        var uncaught = new HashMap<>(REASONS);
        var otherFailures = new ArrayList<Run>();
        for (int seed = 1; seed <= 5 && !uncaught.isEmpty(); seed++) {
            for (Run run : runQuietly(uncaught.keySet(), seed)) {
                String reason = uncaught.get(run.test());
                if (failedFor(reason, run.failure())) {
                    System.out.printf("%s: seed %d caught the bug: %s%n", nameOf(run.test()), seed, reason);
                    uncaught.remove(run.test());
                } else if (run.failure() != null) {
                    otherFailures.add(run);
                }
            }
        }
        assertEquals(Map.of(), uncaught, "No seed caught these bugs. Other failures: " + otherFailures);
    }

    @Test
    void twinsPassUnderChaos() {
        System.setProperty("bugs", "false");
        int seeds = Integer.getInteger("seeds", 2);
        var tests = new HashSet<>(REASONS.keySet());
        tests.add(VisitCountsTest.class);

        var chaos = run(tests, ChaosTest.class, Map.of("brooklet.chaos.seeds", "" + seeds));
        var plain = new ArrayList<Run>();
        for (int i = 0; i <= seeds / 10; i++) {
            plain.addAll(run(tests, Test.class, Map.of()));
        }

        assertAllPassed(tests.size() * (1 + seeds / 10), plain);
        assertAllPassed(tests.size() * seeds, chaos);
        for (Class<?> test : tests) {
            System.out.printf(
                    "%s: %d seeds passed the twin, in %.2f s each, and %.2f s without chaos%n",
                    nameOf(test), seeds, meanSeconds(test, chaos), meanSeconds(test, plain));
        }
    }

    /** A wait that timed out does not count, although its message has the report with the findings. */
    private static boolean failedFor(String reason, Throwable failure) {
        return failure instanceof AssertionError
                && failure.getMessage().matches("(?s)(The broker found [a-z, -]*)?" + reason + ".*");
    }

    private static void assertAllPassed(int count, List<Run> runs) {
        var failures = runs.stream()
                .filter(run -> run.failure() != null)
                .map(run -> nameOf(run.test()) + ", " + run.name() + ": " + run.failure() + "\n")
                .toList();
        assertEquals(List.of(), failures);
        assertEquals(count, runs.size(), "the tests that ran");
    }

    private static double meanSeconds(Class<?> test, List<Run> runs) {
        return runs.stream()
                .filter(run -> run.test() == test)
                .mapToDouble(Run::seconds)
                .average()
                .orElseThrow();
    }

    private static String nameOf(Class<?> test) {
        return test.getSimpleName().replace("Test", "");
    }

    /** These runs are meant to fail, and each would print its report. */
    private static List<Run> runQuietly(Collection<Class<?>> tests, int seed) {
        PrintStream err = System.err;
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        try {
            return run(tests, ChaosTest.class, Map.of("brooklet.chaos.seed", "" + seed));
        } finally {
            System.setErr(err);
        }
    }

    /** Runs the methods that have the annotation, a few at a time. */
    private static List<Run> run(
            Collection<Class<?>> tests, Class<? extends Annotation> annotation, Map<String, String> parameters) {
        var request = LauncherDiscoveryRequestBuilder.request()
                .configurationParameters(parameters)
                .configurationParameter(PARALLEL + "enabled", "true")
                .configurationParameter(PARALLEL + "mode.default", "concurrent")
                .configurationParameter(PARALLEL + "config.executor-service", "worker_thread_pool")
                .configurationParameter(PARALLEL + "config.strategy", "fixed")
                .configurationParameter(PARALLEL + "config.fixed.parallelism", THREADS)
                .configurationParameter(PARALLEL + "config.fixed.max-pool-size", THREADS);
        for (Class<?> test : tests) {
            for (var method : test.getDeclaredMethods()) {
                if (method.isAnnotationPresent(annotation)) {
                    request.selectors(selectMethod(test, method));
                }
            }
        }
        var recorder = new Recorder();
        LauncherFactory.create().execute(request.build(), recorder);
        return recorder.runs;
    }

    private static final class Recorder implements TestExecutionListener {
        private final Map<TestIdentifier, Long> startNanos = new ConcurrentHashMap<>();
        private final List<Run> runs = new CopyOnWriteArrayList<>();

        @Override
        public void executionStarted(TestIdentifier id) {
            startNanos.put(id, System.nanoTime());
        }

        @Override
        public void executionFinished(TestIdentifier id, TestExecutionResult result) {
            if (id.isTest() && id.getSource().orElseThrow() instanceof MethodSource source) {
                double seconds = (System.nanoTime() - startNanos.get(id)) / 1e9;
                Throwable failure = result.getThrowable().orElse(null);
                runs.add(new Run(source.getJavaClass(), id.getDisplayName(), seconds, failure));
            }
        }
    }
}
