package io.brooklet.server.api;

import io.brooklet.wire.Message;
import java.util.concurrent.CompletableFuture;

/** Sees each request before its handler does, on the connection's event loop. It may change it, hold it or answer it. */
public interface Interceptor {
    Interceptor NONE = (request, body, handler) -> handler.handle(request, body);

    CompletableFuture<? extends Message> intercept(Request request, Message body, Handler<Message> handler);

    /** This one first, and the other in the handler's place. */
    default Interceptor around(Interceptor inner) {
        return (request, body, handler) ->
                intercept(request, body, (same, passed) -> inner.intercept(same, passed, handler));
    }
}
