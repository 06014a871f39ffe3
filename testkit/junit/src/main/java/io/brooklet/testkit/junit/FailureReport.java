package io.brooklet.testkit.junit;

import io.brooklet.testkit.Brooklet;
import java.util.Collections;
import java.util.IdentityHashMap;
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
    static void print(String test, Throwable failure, Brooklet broker) {
        if (!hasReport(failure, broker)) {
            System.err.print(test + " failed.\n" + reportOf(broker));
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
