package io.brooklet.broker.security.sasl;

import io.brooklet.broker.settings.ListenerSettings;
import io.brooklet.coordinator.policy.ScramCredential;
import io.brooklet.time.Clock;
import io.brooklet.wire.Bytes;
import java.util.Map;
import java.util.function.Function;

/** The broker's side of a SASL mechanism. */
public interface SaslMechanism {
    /** Answers a client's first message. {@code stored} has the credentials that administrators have set. */
    Outcome begin(Bytes message, Map<ScramCredential.Key, ScramCredential> stored);

    /** The broker's response to one SASL message. */
    sealed interface Outcome {}

    /** The client must send another message, which {@code next} answers. */
    record Challenge(Bytes message, Function<Bytes, Outcome> next) implements Outcome {}

    /** {@code expiresAtMs} is {@link Long#MAX_VALUE} for a credential that never expires. */
    record Success(Bytes message, String user, long expiresAtMs) implements Outcome {}

    /** The reason completes "Authentication failed, because ...". The client is told it. */
    record Refusal(String reason) implements Outcome {
        static final Refusal WRONG_PASSWORD = new Refusal("the user name or the password is wrong");
        static final Refusal OTHER_IDENTITY = new Refusal("a user cannot act as another");

        static Refusal malformed(String mechanism) {
            return new Refusal("the message is not one of " + mechanism);
        }
    }

    /** Throws {@link SettingException} if the settings, which must be those for the mechanism, let nobody in. */
    static SaslMechanism of(ListenerSettings settings, Clock clock) {
        return switch (settings.mechanism()) {
            case PlainMechanism.NAME -> new PlainMechanism(settings);
            case OAuthBearerMechanism.NAME -> new OAuthBearerMechanism(new JwtValidator(settings, clock));
            default -> new ScramMechanism(ScramHash.named(settings.mechanism()), ConfiguredUsers.listed(settings));
        };
    }
}
