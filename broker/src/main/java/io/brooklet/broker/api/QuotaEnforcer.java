package io.brooklet.broker.api;

import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestOutcome;
import io.brooklet.broker.security.quota.ClientQuotas;
import io.brooklet.broker.security.quota.QuotaType;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.ShareFetchRequest;

/** Applies client quotas to a request: caps a fetch's size, records the usage, and sets the throttle time. */
record QuotaEnforcer(ClientQuotas quotas) {
    /** Lowers a fetch's maximum size to what the client's quota allows in a short time. */
    Message capped(Request request, Message body) {
        if (body instanceof FetchRequest fetch) {
            return fetch.withMaxBytes(Math.min(fetch.maxBytes(), maxFetchBytes(request)));
        }
        return body instanceof ShareFetchRequest fetch
                ? fetch.withMaxBytes(Math.min(fetch.maxBytes(), maxFetchBytes(request)))
                : body;
    }

    /**
     * Records the usage and puts the throttle time in the response. {@code busyNanos} is the time spent on the event
     * loop.
     */
    void charge(Request request, RequestOutcome response, long busyNanos) {
        ApiKey api = request.api();
        if (!request.connection().session().isAuthenticated()
                || api == ApiKey.SASL_HANDSHAKE
                || api == ApiKey.SASL_AUTHENTICATE) {
            return;
        }
        int throttleMs = charge(request, QuotaType.REQUEST_PERCENTAGE, busyNanos);
        if (api == ApiKey.PRODUCE) {
            throttleMs = Math.max(throttleMs, charge(request, QuotaType.PRODUCER_BYTE_RATE, request.sizeBytes()));
        } else if ((api == ApiKey.FETCH || api == ApiKey.SHARE_FETCH)
                && response instanceof RequestOutcome.Reply reply) {
            throttleMs = Math.max(
                    throttleMs,
                    charge(
                            request,
                            QuotaType.CONSUMER_BYTE_RATE,
                            reply.encoded().sizeBytes()));
        } else if (request.mutations() > 0) {
            throttleMs = Math.max(throttleMs, charge(request, QuotaType.CONTROLLER_MUTATION_RATE, request.mutations()));
        }
        if (response instanceof RequestOutcome.Reply reply) {
            reply.encoded().amendThrottleTime(throttleMs);
        }
        request.throttle(throttleMs);
    }

    private int maxFetchBytes(Request request) {
        return quotas.maxFetchBytes(request.connection().session().user(), request.clientId());
    }

    private int charge(Request request, QuotaType quota, long amount) {
        return quotas.charge(quota, request.connection().session().user(), request.clientId(), amount);
    }
}
