package io.brooklet.broker.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.api.cluster.ApiVersionsHandler;
import io.brooklet.broker.api.security.SaslAuthenticateHandler;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.broker.request.RequestOutcome;
import io.brooklet.broker.security.Authorizer;
import io.brooklet.broker.security.quota.ClientQuotas;
import io.brooklet.broker.settings.Feature;
import io.brooklet.broker.settings.KafkaRelease;
import io.brooklet.broker.traffic.Leniency;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.api.RequestHeader;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a request, checks that its connection is authenticated, and passes it through the interceptors to its
 * handler.
 */
public record RequestDispatcher(
        ApiHandlers apis,
        RequestInterceptor interceptor,
        @Nullable Authorizer authorizer,
        ClientQuotas quotas) {
    /** Never throws. The future fails only for a bug. */
    public CompletableFuture<RequestOutcome> handle(Request request) {
        String what = "request";
        try {
            if (request.connection().session().awaitsBareMessage()) {
                return SaslAuthenticateHandler.answerBare(request);
            }
            RequestHeader header = request.peekHeader();
            ApiKey api = ApiKey.of(header.requestApiKey());
            if (api == null) {
                return disconnect("it called API " + header.requestApiKey() + ", which Brooklet does not serve");
            }
            what = api.info().title();
            String refusal = request.connection().session().refusalOf(api);
            if (refusal != null) {
                return disconnect(refusal);
            }
            return serveIfOffered(request, api);
        } catch (MalformedException e) {
            return disconnect("its " + what + " is malformed: " + e.getMessage());
        } catch (RuntimeException | OutOfMemoryError e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private CompletableFuture<RequestOutcome> serveIfOffered(Request request, ApiKey api) {
        KafkaRelease release = apis.currentSettings().get().release();
        KafkaRelease.Versions served = release.versionsOf(api);
        if (served != null && served.contains(request.version())) {
            if (release.keepsRemovedVersions() && request.version() < api.info().oldestKafka4Version()) {
                request.reliedOn(Leniency.REMOVED_VERSION, () -> sent(request, api));
            }
            return serve(request, api);
        }
        if (served != null && api == ApiKey.API_VERSIONS) {
            return completedFuture(request.reply(ApiVersionsHandler.unsupportedVersion(served), 0));
        }
        return disconnect("it " + sent(request, api) + ", which Brooklet does not serve"
                + (api.info().hasVersion(request.version())
                        ? " with this brooklet.strict or brooklet.kafka.version"
                        : ""));
    }

    private static String sent(Request request, ApiKey api) {
        return "sent version " + request.version() + " of " + api.info().title();
    }

    @SuppressWarnings("unchecked") // The body and the handler are chosen by the same key.
    private CompletableFuture<RequestOutcome> serve(Request request, ApiKey api) {
        boolean metered = !quotas.isEmpty();
        long startNanos = metered ? System.nanoTime() : 0;
        request.authorizeWith(authorizer);
        Message body = request.readBody(api);
        if (metered) {
            request.limitMutations(new QuotaEnforcer(quotas).mutationQuotaOf(request));
        }
        String excess = RequestLimits.excessOf(api, body);
        if (excess != null) {
            return disconnect("its " + api.info().title() + " " + excess);
        }
        request.setHandler((ApiHandler<Message>) apis.handlerFor(api));
        if (api == ApiKey.PRODUCE) {
            request.connection().unstoredBatches().add((ProduceRequest) body);
        }
        CompletableFuture<? extends Message> reply = interceptor.intercept(request, body, this::authorizeAndHandle);
        if (apis.cluster().leadership().assignments().areStored()) {
            reply = reply.thenApply(new LeaderHints(apis.cluster(), apis.partitions(), request)::addTo);
        }
        CompletableFuture<RequestOutcome> response =
                reply.thenApply(message -> request.reply(message, apis.partitions()));
        if (!metered) {
            return response;
        }
        long busyNanos = System.nanoTime() - startNanos;
        return response.thenApply(ready -> {
            new QuotaEnforcer(quotas).charge(request, ready, busyNanos);
            return ready;
        });
    }

    private CompletableFuture<? extends Message> authorizeAndHandle(Request request, Message body) {
        ApiHandler<Message> handler = request.handler();
        String feature = featureOf(request.api());
        if (feature != null && apis.currentSettings().get().features().levelOf(feature) == 0) {
            return completedFuture(handler.errorResponse(body, ErrorCode.UNSUPPORTED_VERSION));
        }
        ErrorCode result = authorizer == null ? ErrorCode.NONE : handler.authorize(request, body);
        return result == ErrorCode.NONE
                ? handler.handle(request, quotas.isEmpty() ? body : new QuotaEnforcer(quotas).capped(request, body))
                : completedFuture(handler.errorResponse(body, result));
    }

    /** The feature without which an API is advertised but refused, or null. */
    private static @Nullable String featureOf(ApiKey api) {
        return switch (api) {
            case CONSUMER_GROUP_HEARTBEAT, CONSUMER_GROUP_DESCRIBE -> Feature.GROUP;
            case STREAMS_GROUP_HEARTBEAT, STREAMS_GROUP_DESCRIBE -> Feature.STREAMS;
            case SHARE_GROUP_HEARTBEAT,
                    SHARE_GROUP_DESCRIBE,
                    SHARE_FETCH,
                    SHARE_ACKNOWLEDGE,
                    DESCRIBE_SHARE_GROUP_OFFSETS,
                    ALTER_SHARE_GROUP_OFFSETS,
                    DELETE_SHARE_GROUP_OFFSETS -> Feature.SHARE;
            default -> null;
        };
    }

    private static CompletableFuture<RequestOutcome> disconnect(String reason) {
        return completedFuture(new RequestOutcome.Disconnect(reason));
    }
}
