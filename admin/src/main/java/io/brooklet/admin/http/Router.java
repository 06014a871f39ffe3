package io.brooklet.admin.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.network.SocketServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Serves a route table on an HTTP port. Each request gets a thread, since a route may block. The table is built once, at
 * the first request, so a broker that is never called loads nothing of HTTP or JSON.
 */
public final class Router implements AutoCloseable {
    private static final int MAX_CALLS = 64;
    private static final long IDLE_SECONDS = 10;

    private final HttpSettings settings;
    private final HttpAuthorizer authorizer;
    private final Supplier<RouteTable> newTable;
    private final ExecutorService threads = new ThreadPoolExecutor(
            0, MAX_CALLS, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), Router::newThread);
    private @Nullable RouteTable table;

    public Router(HttpSettings settings, Supplier<RouteTable> newTable) {
        this.settings = settings;
        this.newTable = newTable;
        authorizer = new HttpAuthorizer(settings);
    }

    /** Binds the port on the broker's event loops. Returns the port that it got. */
    public int listen(SocketServer sockets) throws IOException {
        var limits = new HttpLimits();
        return sockets.serve(
                new InetSocketAddress(settings.address(), settings.port()),
                settings.anyPortWillDo(),
                "brooklet.http.host and brooklet.http.port, where 0 is any free one",
                channel -> HttpConnection.install(channel, this, limits));
    }

    public HttpAuthorizer authorizer() {
        return authorizer;
    }

    public synchronized RouteTable table() {
        if (table == null) {
            table = newTable.get();
        }
        return table;
    }

    /** Interrupts the requests that are waiting. */
    @Override
    public void close() {
        threads.shutdownNow();
    }

    /** The future never fails. */
    CompletableFuture<HttpReply> answer(HttpCall call) {
        try {
            return CompletableFuture.supplyAsync(() -> table().answer(call, authorizer), threads);
        } catch (RejectedExecutionException e) {
            // The open routes are quick, and requests that wait must not make /health fail.
            return completedFuture(
                    !threads.isShutdown() && table().isOpen(call)
                            ? table().answer(call, authorizer)
                            : HttpReply.error(
                                    503, null, "The broker is stopping, or has " + MAX_CALLS + " calls under way."));
        }
    }

    private static Thread newThread(Runnable task) {
        var thread = new Thread(task, "brooklet-http");
        thread.setDaemon(true);
        return thread;
    }
}
