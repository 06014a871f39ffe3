package io.brooklet.admin.operation;

import static java.util.Objects.requireNonNull;

import io.brooklet.wire.Result;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Blocks the operations' thread until a future completes, and turns a failure into an {@link OperationException}. */
public final class Await {
    private static final long LIMIT_MINUTES = 2;

    private Await() {}

    public static <T> T of(CompletableFuture<T> work) {
        try {
            return work.get(LIMIT_MINUTES, TimeUnit.MINUTES);
        } catch (TimeoutException e) {
            throw OperationException.unable("The broker did not finish the work within " + LIMIT_MINUTES + " minutes.");
        } catch (ExecutionException | InterruptedException e) {
            throw new IllegalStateException("This is a bug in Brooklet: please report it.", e);
        }
    }

    public static <T> T valueOf(CompletableFuture<Result<T>> work) {
        return valueOf(of(work));
    }

    public static <T> T valueOf(Result<T> result) {
        if (result instanceof Result.Ok<T> ok) {
            return ok.value();
        }
        throw OperationException.unable(requireNonNull(result.errorMessage()));
    }
}
