package io.brooklet.server.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.server.anatomy.Refusal;
import io.brooklet.server.api.cluster.ApiVersionsHandler;
import io.brooklet.server.api.security.SaslAuthenticateHandler;
import io.brooklet.server.quota.Throttles;
import io.brooklet.server.security.Authorizer;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.api.RequestHeader;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes a frame through its header, its session and its handler, to what the connection must do. */
public record Dispatcher(
        Apis apis, Interceptor interceptor, @Nullable Authorizer authorizer, Throttles throttles) {
    /** Never throws. The future fails only for a bug. */
    public CompletableFuture<Response> handle(Request request) {
        String what = "request";
        try {
            if (request.caller().session().awaitsBareMessage()) {
                return SaslAuthenticateHandler.answerBare(request);
            }
            RequestHeader header = request.peekHeader();
            ApiKey api = ApiKey.of(header.requestApiKey());
            if (api == null) {
                return disconnect("it called API " + header.requestApiKey() + ", which Brooklet does not serve");
            }
            what = api.info().title();
            String refusal = request.caller().session().refusalOf(api);
            if (refusal != null) {
                return disconnect(refusal);
            }
            if (api.info().hasVersion(request.version())) {
                return serve(request, api);
            }
            if (api == ApiKey.API_VERSIONS) {
                return completedFuture(request.reply(ApiVersionsHandler.unsupportedVersion(), 0));
            }
            return disconnect(
                    "it sent version " + request.version() + " of " + what + ", which Brooklet does not serve");
        } catch (MalformedException e) {
            return disconnect("its " + what + " is malformed: " + e.getMessage());
        } catch (RuntimeException | OutOfMemoryError e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private CompletableFuture<Response> serve(Request request, ApiKey api) {
        boolean metered = !throttles.isEmpty();
        long startNanos = metered ? System.nanoTime() : 0;
        request.judgeBy(authorizer);
        Message body = request.readBody(api);
        String excess = Breadth.excessOf(api, body);
        if (excess != null) {
            return disconnect("its " + api.info().title() + " " + excess);
        }
        if (api == ApiKey.PRODUCE) {
            request.caller().unstoredBatches().add((ProduceRequest) body);
        }
        CompletableFuture<? extends Message> reply = interceptor.intercept(request, body, this::authorizeAndHandle);
        if (apis.cluster().quorum() != null) {
            reply = reply.thenApply(new Redirects(apis.cluster(), apis.partitions(), request)::addTo);
        }
        CompletableFuture<Response> response = reply.thenApply(message -> request.reply(message, apis.partitions()));
        if (!metered) {
            return response;
        }
        long busyNanos = System.nanoTime() - startNanos;
        return response.thenApply(ready -> {
            new Metering(throttles).charge(request, ready, busyNanos);
            return ready;
        });
    }

    @SuppressWarnings("unchecked") // The body and the handler were chosen by the same key.
    private CompletableFuture<? extends Message> authorizeAndHandle(Request request, Message body) {
        var handler = (Handler<Message>) apis.handlerFor(request.api());
        ErrorCode verdict = authorizer == null ? ErrorCode.NONE : handler.authorize(request, body);
        return verdict == ErrorCode.NONE
                ? handler.handle(request, throttles.isEmpty() ? body : new Metering(throttles).capped(request, body))
                : completedFuture(new Refusal(verdict).of(request.api(), body));
    }

    private static CompletableFuture<Response> disconnect(String reason) {
        return completedFuture(new Response.Disconnect(reason));
    }
}
