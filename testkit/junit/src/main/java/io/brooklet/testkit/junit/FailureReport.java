package io.brooklet.testkit.junit;

import io.brooklet.testkit.Brooklet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.OptionalLong;
import java.util.Set;
import org.opentest4j.TestAbortedException;

/** Prints the broker's report to standard error when a test fails. */
final class FailureReport {
    private FailureReport() {}

    /** A failed assumption is not a failure. */
    static boolean isFailure(Throwable thrown) {
        return !(thrown instanceof TestAbortedException);
    }

    /** It is one write, so that the reports of parallel tests do not mix. */
    static void print(String test, OptionalLong chaosSeed, Throwable failure, Brooklet broker) {
        String report = hasReport(failure, broker) ? "" : reportOf(broker);
        if (chaosSeed.isPresent()) {
            long seed = chaosSeed.getAsLong();
            System.err.print(test + " failed with chaos seed " + seed + ". To replay it, run the test with -D"
                    + ChaosSeeds.SEED_PROPERTY + "=" + seed + "\n" + report);
        } else if (!report.isEmpty()) {
            System.err.print(test + " failed.\n" + report);
        }
    }

    /** A report's first line is the broker's name. */
    private static boolean hasReport(Throwable failure, Brooklet broker) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable each = failure; each != null && seen.add(each); each = each.getCause()) {
            if (String.valueOf(each.getMessage()).lines().anyMatch(broker.toString()::equals)) {
                return true;
            }
        }
        return false;
    }

    private static String reportOf(Brooklet broker) {
        try {
            return broker.report();
        } catch (IllegalStateException e) {
            return broker + " has no report. " + e.getMessage() + "\n";
        }
    }
}
