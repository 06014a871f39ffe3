package io.brooklet.broker.security;

import io.brooklet.broker.security.sasl.SaslMechanism;
import io.brooklet.broker.security.tls.TlsContext;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.ListenerSettings;
import io.brooklet.broker.settings.SecurityProtocol;
import io.brooklet.broker.settings.SecuritySetting;
import io.brooklet.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What one listener asks of its clients. */
public final class ListenerSecurity {
    /** A mechanism, its thread, and how soon those who use it must do so again, which is {@link Long#MAX_VALUE} for never. */
    record Offer(SaslMechanism mechanism, Executor thread, long maxSessionMs) {}

    /** Where the mechanisms run. Tokens have their own, so that a slow issuer holds up nobody who has a password. */
    public record Threads(Executor passwords, Executor tokens) {}

    final Map<String, Offer> offers = new LinkedHashMap<>();

    final Clock clock;
    final int maxUnauthenticatedBytes;
    final long failureDelayMs;
    private final @Nullable TlsContext tls;

    /** Throws {@link SettingException} if the listener's settings cannot be honoured. */
    public ListenerSecurity(Listener listener, BrokerSettings broker, Threads threads, Clock clock) {
        this.clock = clock;
        var settings = new ListenerSettings(broker, listener.name(), "");
        SecurityProtocol protocol = listener.protocol();
        tls = protocol.hasTls() ? new TlsContext(settings, protocol.hasSasl()) : null;
        maxUnauthenticatedBytes = (int) settings.number(SecuritySetting.MAX_RECEIVE_SIZE);
        failureDelayMs = settings.number(SecuritySetting.FAILURE_DELAY_MS);
        if (protocol.hasSasl()) {
            settings.mechanisms().forEach(name -> offers.put(name, offer(settings.forMechanism(name), threads, clock)));
            if (offers.isEmpty()) {
                throw settings.refusal(
                        SecuritySetting.MECHANISMS,
                        "it is empty, and must be a list of " + String.join(", ", ListenerSettings.MECHANISMS));
            }
        }
    }

    public @Nullable TlsContext tls() {
        return tls;
    }

    public AuthenticationSession newSession() {
        return new AuthenticationSession(this);
    }

    private static Offer offer(ListenerSettings settings, Threads threads, Clock clock) {
        long maxSessionMs = settings.number(SecuritySetting.MAX_REAUTH_MS);
        return new Offer(
                SaslMechanism.of(settings, clock),
                settings.mechanism().equals("OAUTHBEARER") ? threads.tokens : threads.passwords,
                maxSessionMs > 0 ? maxSessionMs : Long.MAX_VALUE);
    }
}
