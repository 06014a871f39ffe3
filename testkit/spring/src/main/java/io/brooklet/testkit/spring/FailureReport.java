package io.brooklet.testkit.spring;

import io.brooklet.testkit.Brooklet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.opentest4j.TestAbortedException;

/** Prints the broker's report as a test's first failure is thrown, because what runs afterwards may reset or close the broker. */
final class FailureReport
        implements TestExecutionExceptionHandler, LifecycleMethodExecutionExceptionHandler, InvocationInterceptor {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(FailureReport.class);

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw reported(context, failure);
    }

    /** Spring may not have loaded its context yet, and a report should not trigger that. */
    @Override
    public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw BrookletExtension.hasSpring(context) ? failure : reported(context, failure);
    }

    @Override
    public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw reported(context, failure);
    }

    @Override
    public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw reported(context, failure);
    }

    /** JUnit calls no exception handler when a dynamic test fails. */
    @Override
    public void interceptDynamicTest(
            Invocation<@Nullable Void> invocation, DynamicTestInvocationContext test, ExtensionContext context)
            throws Throwable {
        try {
            invocation.proceed();
        } catch (Throwable failure) {
            throw reported(context, failure);
        }
    }

    private static Throwable reported(ExtensionContext context, Throwable failure) {
        ExtensionContext.Store store = context.getStore(NAMESPACE);
        if (failure instanceof TestAbortedException || store.get(context.getUniqueId()) != null) {
            return failure;
        }
        store.put(context.getUniqueId(), true);
        try {
            BrookletExtension.running(context)
                    .filter(brooklet -> !hasReport(failure, brooklet))
                    .ifPresent(
                            brooklet -> System.err.print(context.getDisplayName() + " failed.\n" + brooklet.report()));
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
        return failure;
    }

    /** A report's first line is the broker's name. */
    private static boolean hasReport(Throwable failure, Brooklet brooklet) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable each = failure; each != null && seen.add(each); each = each.getCause()) {
            if (String.valueOf(each.getMessage()).lines().anyMatch(brooklet.toString()::equals)) {
                return true;
            }
        }
        return false;
    }
}
