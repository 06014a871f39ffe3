package io.brooklet.broker.security.sasl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.broker.settings.ListenerSettings;
import io.brooklet.broker.settings.SecuritySetting;
import io.brooklet.coordinator.policy.ScramCredential;
import io.brooklet.wire.Bytes;
import java.security.MessageDigest;
import java.util.Map;

/** PLAIN (RFC 4616): a name and a password, as they are. */
final class PlainMechanism implements SaslMechanism {
    static final String NAME = "PLAIN";

    private final Map<String, String> passwords;

    PlainMechanism(ListenerSettings settings) {
        passwords = ConfiguredUsers.listedOrInJaas(settings);
        if (passwords.isEmpty()) {
            throw settings.refusal(
                    SecuritySetting.MECHANISMS,
                    "PLAIN has no users, so list them in brooklet.sasl.users or in its sasl.jaas.config");
        }
    }

    @Override
    public Outcome begin(Bytes message, Map<ScramCredential.Key, ScramCredential> stored) {
        String[] parts = new String(message.toArray(), UTF_8).split("\0", -1);
        if (parts.length != 3 || parts[1].isEmpty() || parts[2].isEmpty()) {
            return Refusal.malformed(NAME);
        }
        String user = parts[1];
        if (!MessageDigest.isEqual(
                parts[2].getBytes(UTF_8), passwords.getOrDefault(user, "").getBytes(UTF_8))) {
            return Refusal.WRONG_PASSWORD;
        }
        return parts[0].isEmpty() || parts[0].equals(user)
                ? new Success(Bytes.EMPTY, user, Long.MAX_VALUE)
                : Refusal.OTHER_IDENTITY;
    }
}
