package io.brooklet.server.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.server.control.Controls;
import io.brooklet.server.control.Operator;
import io.brooklet.server.network.HttpAnswer;
import io.brooklet.server.network.HttpCall;
import io.brooklet.server.network.HttpService;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Hands each call to a thread that may block. Nothing of HTTP or JSON is loaded before the first. */
public final class Router implements HttpService, AutoCloseable {
    private static final int MAX_CALLS = 64;
    private static final long IDLE_SECONDS = 10;

    private final Guard guard;
    private final Operator operator;
    private final @Nullable Controls controls;
    private final ExecutorService threads = new ThreadPoolExecutor(
            0, MAX_CALLS, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), Router::newThread);

    /** Without controls it has none of a test's routes. */
    public Router(Guard guard, Operator operator, @Nullable Controls controls) {
        this.guard = guard;
        this.operator = operator;
        this.controls = controls;
    }

    @Override
    public boolean admits(HttpCall.Credentials credentials) {
        return guard.admits(credentials);
    }

    @Override
    public CompletableFuture<HttpAnswer> answer(HttpCall call) {
        try {
            return CompletableFuture.supplyAsync(() -> new Routes(operator, controls).answer(call, guard), threads);
        } catch (RejectedExecutionException e) {
            if (Routes.HEALTH.equals(Routes.pathOf(call)) && !threads.isShutdown()) {
                // It is quick, and calls that wait must not make the broker look dead.
                return completedFuture(new Routes(operator, controls).answer(call, guard));
            }
            return completedFuture(
                    Routes.refusal(503, null, "The broker is stopping, or has " + MAX_CALLS + " calls under way."));
        }
    }

    /** Ends the waits that are under way. */
    @Override
    public void close() {
        threads.shutdownNow();
    }

    private static Thread newThread(Runnable task) {
        var thread = new Thread(task, "brooklet-http");
        thread.setDaemon(true);
        return thread;
    }
}
