package io.brooklet.broker.security.sasl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.policy.ScramCredential;
import io.brooklet.wire.Bytes;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** OAUTHBEARER (RFC 7628): a JSON Web Token. */
record OAuthBearerMechanism(JwtValidator tokens) implements SaslMechanism {
    static final String NAME = "OAUTHBEARER";

    private static final Pattern HEADER = Pattern.compile("n,(?:a=([^,]*))?,");
    private static final Pattern BEARER = Pattern.compile("auth=(?i:bearer) +(\\S+)");

    /** A bad token gets a challenge that says so, and the refusal follows the client's empty answer to it. */
    @Override
    public Outcome begin(Bytes message, Map<ScramCredential.Key, ScramCredential> stored) {
        String[] parts = new String(message.toArray(), UTF_8).split("\u0001", -1);
        Matcher header = HEADER.matcher(parts[0]);
        Optional<Matcher> bearer = Arrays.stream(parts)
                .map(BEARER::matcher)
                .filter(Matcher::matches)
                .findFirst();
        if (!header.matches() || bearer.isEmpty()) {
            return Refusal.malformed(NAME);
        }
        Outcome outcome = tokens.check(bearer.get().group(1));
        if (!(outcome instanceof Success success)) {
            return new Challenge(Bytes.utf8("{\"status\":\"invalid_token\"}"), acknowledgement -> outcome);
        }
        String identity = requireNonNullElse(header.group(1), "");
        return identity.isEmpty() || identity.equals(success.user()) ? success : Refusal.OTHER_IDENTITY;
    }
}
