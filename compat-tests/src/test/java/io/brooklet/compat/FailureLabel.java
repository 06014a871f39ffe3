package io.brooklet.compat;

import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.opentest4j.TestAbortedException;

/** Puts the broker and the arguments in front of a failure's message, because Maven's summary shows neither. */
final class FailureLabel implements TestExecutionExceptionHandler {
    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        if (failure instanceof TestAbortedException) {
            throw failure;
        }
        Scenario scenario = (Scenario) context.getRequiredTestInstance();
        AssertionError labelled =
                new AssertionError("On " + scenario.kind + ", " + context.getDisplayName() + ": " + failure, failure);
        labelled.setStackTrace(failure.getStackTrace());
        throw labelled;
    }
}
