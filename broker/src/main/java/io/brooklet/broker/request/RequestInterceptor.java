package io.brooklet.broker.request;

import io.brooklet.wire.Message;
import java.util.concurrent.CompletableFuture;

/**
 * The broker's hook into every request. It runs before the handler, on the connection's event loop, and may change the
 * request, delay it or answer it. It is closed just before a stopping broker closes its connections.
 */
public interface RequestInterceptor extends AutoCloseable {
    RequestInterceptor NONE = (request, body, next) -> next.handle(request, body);

    /** The remaining interceptors, and then the handler. */
    interface Chain {
        CompletableFuture<? extends Message> handle(Request request, Message body);
    }

    CompletableFuture<? extends Message> intercept(Request request, Message body, Chain next);

    @Override
    default void close() {}

    /** One that runs this interceptor, and then the other. */
    default RequestInterceptor andThen(RequestInterceptor inner) {
        RequestInterceptor outer = this;
        return new RequestInterceptor() {
            @Override
            public CompletableFuture<? extends Message> intercept(Request request, Message body, Chain next) {
                return outer.intercept(request, body, (same, passed) -> inner.intercept(same, passed, next));
            }

            @Override
            public void close() {
                outer.close();
                inner.close();
            }
        };
    }
}
