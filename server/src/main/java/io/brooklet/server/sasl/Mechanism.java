package io.brooklet.server.sasl;

import io.brooklet.coordinator.policy.Credential;
import io.brooklet.server.settings.ListenerSettings;
import io.brooklet.time.Clock;
import io.brooklet.wire.Bytes;
import java.util.Map;
import java.util.function.Function;

/** A way to prove who one is. */
public interface Mechanism {
    /** Answers a client's first message. {@code stored} has the credentials that administrators have set. */
    Turn begin(Bytes message, Map<Credential.Key, Credential> stored);

    /** The broker's move. */
    sealed interface Turn {}

    /** The client must send another message, which {@code next} answers. */
    record Challenge(Bytes message, Function<Bytes, Turn> next) implements Turn {}

    /** {@code expiresAtMs} is {@link Long#MAX_VALUE} for a proof that never does. */
    record Success(Bytes message, String user, long expiresAtMs) implements Turn {}

    /** The reason completes "Authentication failed, because ...". The client is told it. */
    record Refusal(String reason) implements Turn {
        static final Refusal WRONG_PASSWORD = new Refusal("the user name or the password is wrong");
        static final Refusal OTHER_IDENTITY = new Refusal("a user cannot act as another");

        static Refusal malformed(String mechanism) {
            return new Refusal("the message is not one of " + mechanism);
        }
    }

    /** Throws {@link SettingException} if the settings, which must be those for the mechanism, let nobody in. */
    static Mechanism of(ListenerSettings settings, Clock clock) {
        return switch (settings.mechanism()) {
            case Plain.NAME -> new Plain(settings);
            case OAuthBearer.NAME -> new OAuthBearer(new Tokens(settings, clock));
            default -> new Scram(ScramHash.named(settings.mechanism()), Users.listed(settings));
        };
    }
}
