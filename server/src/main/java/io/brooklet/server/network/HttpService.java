package io.brooklet.server.network;

import java.util.concurrent.CompletableFuture;

/** What answers on the HTTP port. Both methods are called on an event loop. */
public interface HttpService {
    /** If not, the caller's body is thrown away as it comes, and {@link #answer} gets the call without it. */
    boolean admits(HttpCall.Credentials credentials);

    /** The future never fails. */
    CompletableFuture<HttpAnswer> answer(HttpCall call);
}
