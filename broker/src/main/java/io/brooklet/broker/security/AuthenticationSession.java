package io.brooklet.broker.security;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.security.sasl.SaslMechanism;
import io.brooklet.coordinator.policy.SecurityPolicies;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.ApiKey;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * One connection's authentication state: its SASL exchange, and then its user. It belongs to the connection's event
 * loop.
 */
public final class AuthenticationSession {
    /** The user of a connection that has shown neither a certificate nor a password. */
    public static final String ANONYMOUS = "ANONYMOUS";

    private static final long FOR_EVER = Long.MAX_VALUE;

    private final ListenerSecurity gate;
    private @Nullable String user;
    private @Nullable String mechanism;
    private @Nullable Function<Bytes, SaslMechanism.Outcome> saslExchange;
    private boolean unframed;
    private long endsAtMs = FOR_EVER;

    /**
     * The answer to one of a client's messages.
     *
     * @param lifetimeMs how soon it must authenticate again, or 0
     */
    public record Answer(Bytes message, long lifetimeMs) {}

    AuthenticationSession(ListenerSecurity gate) {
        this.gate = gate;
        user = gate.offers.isEmpty() && gate.tls() == null ? ANONYMOUS : null;
    }

    /** Only for a request that {@link #refusalOf} has let through, and that does not itself authenticate. */
    public String user() {
        return requireNonNull(user);
    }

    public boolean isAuthenticated() {
        return user != null;
    }

    /**
     * Records a finished TLS handshake. With SASL, a client certificate only admits the client, and does not give its
     * user name.
     */
    public void secured(SSLSession tls) {
        if (gate.offers.isEmpty()) {
            user = requireNonNull(gate.tls()).userOf(tls, ANONYMOUS);
        }
    }

    public int maxRequestBytes() {
        return user != null || gate.offers.isEmpty() ? Integer.MAX_VALUE : gate.maxUnauthenticatedBytes;
    }

    /** Why the connection must close instead of serving the API, as words that follow "because", or null if it may serve it. */
    public @Nullable String refusalOf(ApiKey api) {
        if (api == ApiKey.SASL_HANDSHAKE || api == ApiKey.SASL_AUTHENTICATE) {
            return null;
        }
        if (user == null && gate.offers.isEmpty()) {
            return "no rule in ssl.principal.mapping.rules names its certificate's subject";
        }
        if (saslExchange != null || (user == null && api != ApiKey.API_VERSIONS)) {
            return "it sent " + api.info().title() + " before authenticating, and this listener needs SASL";
        }
        return endsAtMs != FOR_EVER && gate.clock.wallMs() > endsAtMs ? "it did not authenticate again in time" : null;
    }

    public List<String> mechanisms() {
        return List.copyOf(gate.offers.keySet());
    }

    /** Starts a SASL exchange. After version 0 of the handshake, the messages come with no request header. */
    public ErrorCode choose(String name, boolean withoutHeaders, SecurityPolicies policies) {
        if (gate.offers.isEmpty()
                || saslExchange != null
                || (mechanism != null && (withoutHeaders || !mechanism.equals(name)))) {
            return ErrorCode.ILLEGAL_SASL_STATE;
        }
        ListenerSecurity.Offer offer = gate.offers.get(name);
        if (offer == null) {
            return ErrorCode.UNSUPPORTED_SASL_MECHANISM;
        }
        mechanism = name;
        unframed = withoutHeaders;
        saslExchange = first -> offer.mechanism().begin(first, policies.credentials());
        return ErrorCode.NONE;
    }

    /** Whether the next frame is a mechanism's message and not a request. */
    public boolean awaitsBareMessage() {
        return unframed && saslExchange != null;
    }

    public boolean hasSasl() {
        return !gate.offers.isEmpty();
    }

    /** Completes on the event loop. A refusal comes late, to slow down guessing, and the connection must close after it. */
    public CompletableFuture<Result<Answer>> authenticate(Bytes message, Scheduler eventLoop) {
        Function<Bytes, SaslMechanism.Outcome> current = saslExchange;
        if (current == null) {
            return completedFuture(
                    Result.failed(ErrorCode.ILLEGAL_SASL_STATE, "No SaslHandshake has chosen a mechanism."));
        }
        return CompletableFuture.supplyAsync(
                        () -> current.apply(message),
                        requireNonNull(gate.offers.get(mechanism)).thread())
                .thenComposeAsync(
                        turn -> {
                            Result<Answer> result = take(turn);
                            var answered = new CompletableFuture<Result<Answer>>();
                            eventLoop.schedule(
                                    result instanceof Result.Ok ? 0 : gate.failureDelayMs,
                                    () -> answered.complete(result));
                            return answered;
                        },
                        eventLoop);
    }

    private Result<Answer> take(SaslMechanism.Outcome turn) {
        if (turn instanceof SaslMechanism.Challenge challenge) {
            saslExchange = challenge.next();
            return Result.ok(new Answer(challenge.message(), 0));
        }
        if (!(turn instanceof SaslMechanism.Success success)) {
            return refuse(((SaslMechanism.Refusal) turn).reason());
        }
        if (user != null && !user.equals(success.user())) {
            return refuse("a connection cannot change its user");
        }
        user = success.user();
        saslExchange = null;
        long nowMs = gate.clock.wallMs();
        long lifetimeMs = Math.min(
                requireNonNull(gate.offers.get(mechanism)).maxSessionMs(), Math.max(1, success.expiresAtMs() - nowMs));
        boolean ends = lifetimeMs < FOR_EVER / 2;
        endsAtMs = ends ? nowMs + lifetimeMs : FOR_EVER;
        return Result.ok(new Answer(success.message(), ends ? lifetimeMs : 0));
    }

    private Result<Answer> refuse(String reason) {
        return Result.failed(
                ErrorCode.SASL_AUTHENTICATION_FAILED,
                "Authentication with " + mechanism + " failed, because " + reason + ".");
    }
}
