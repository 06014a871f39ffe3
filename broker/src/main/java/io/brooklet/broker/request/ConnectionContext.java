package io.brooklet.broker.request;

import io.brooklet.broker.security.AuthenticationSession;
import io.brooklet.broker.settings.Endpoint;
import io.brooklet.broker.traffic.ConnectionTrace;
import io.brooklet.time.Scheduler;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;

/**
 * The connection that a request came in on.
 *
 * @param brokerId the broker that the client connected to, of those that the process appears as
 * @param closed completes on the event loop
 */
public record ConnectionContext(
        int brokerId,
        String listener,
        InetSocketAddress remote,
        AuthenticationSession session,
        Scheduler eventLoop,
        CompletableFuture<?> closed,
        ConnectionTrace trace,
        UnstoredBatches unstoredBatches) {
    /** The client's address as Kafka shows it in a group's description. */
    public String host() {
        return "/" + remote.getAddress().getHostAddress();
    }

    public Endpoint address() {
        return new Endpoint(remote.getAddress().getHostAddress(), remote.getPort());
    }

    /** Completes on the event loop, whether or not the connection is still open. */
    public CompletableFuture<?> after(long delayMs) {
        var due = new CompletableFuture<Void>();
        eventLoop.schedule(delayMs, () -> due.complete(null));
        return due;
    }

    /** The action runs as a task of its own, even if the connection is closed already. */
    @SuppressWarnings("FutureReturnValueIgnored") // The event loop logs whatever a task throws.
    public void whenClosed(Runnable action) {
        closed.thenRun(() -> eventLoop.execute(action));
    }
}
