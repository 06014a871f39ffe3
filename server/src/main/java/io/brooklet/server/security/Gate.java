package io.brooklet.server.security;

import io.brooklet.server.sasl.Mechanism;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.Listener;
import io.brooklet.server.settings.ListenerSettings;
import io.brooklet.server.settings.SecurityProtocol;
import io.brooklet.server.settings.SecuritySetting;
import io.brooklet.server.tls.Tls;
import io.brooklet.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What one listener asks of its clients. */
public final class Gate {
    /** A mechanism, its thread, and how soon those who use it must do so again, which is {@link Long#MAX_VALUE} for never. */
    record Offer(Mechanism mechanism, Executor thread, long maxSessionMs) {}

    /** Where the mechanisms run. Tokens have their own, so that a slow issuer holds up nobody who has a password. */
    public record Threads(Executor passwords, Executor tokens) {}

    final Map<String, Offer> offers = new LinkedHashMap<>();

    final Clock clock;
    final int maxUnauthenticatedBytes;
    final long failureDelayMs;
    private final @Nullable Tls tls;

    /** Throws {@link SettingException} if the listener's settings cannot be honoured. */
    public Gate(Listener listener, BrokerSettings broker, Threads threads, Clock clock) {
        this.clock = clock;
        var settings = new ListenerSettings(broker, listener.name(), "");
        SecurityProtocol protocol = listener.protocol();
        tls = protocol.hasTls() ? new Tls(settings, protocol.hasSasl()) : null;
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

    public @Nullable Tls tls() {
        return tls;
    }

    public Session newSession() {
        return new Session(this);
    }

    private static Offer offer(ListenerSettings settings, Threads threads, Clock clock) {
        long maxSessionMs = settings.number(SecuritySetting.MAX_REAUTH_MS);
        return new Offer(
                Mechanism.of(settings, clock),
                settings.mechanism().equals("OAUTHBEARER") ? threads.tokens : threads.passwords,
                maxSessionMs > 0 ? maxSessionMs : Long.MAX_VALUE);
    }
}
