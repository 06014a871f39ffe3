package io.brooklet.broker.security.sasl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.brooklet.broker.settings.ListenerSettings;
import io.brooklet.broker.settings.SecuritySetting;
import io.brooklet.time.Clock;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLConnection;
import java.util.List;
import org.jose4j.jwk.JsonWebKey;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.lang.JoseException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fetches and caches a token issuer's JWKS (RFC 7517). It is first fetched when a client connects, since the issuer may
 * start after the broker.
 */
final class SigningKeys {
    private static final Logger LOG = LoggerFactory.getLogger(SigningKeys.class);
    private static final int TIMEOUT_MS = 5_000;
    private static final int MAX_BYTES = 1 << 20;

    /** Keeps bad tokens, or an issuer that is down, from costing a fetch each. */
    private static final long MIN_PAUSE_MS = 1_000;

    private final URI source;
    private final long refreshMs;
    private final Clock clock;
    private List<JsonWebKey> keys = List.of();
    private long fetchedAtMs;

    SigningKeys(ListenerSettings settings, Clock clock) {
        this.clock = clock;
        refreshMs = settings.number(SecuritySetting.JWKS_REFRESH_MS);
        try {
            source = new URI(requireNonNull(settings.text(SecuritySetting.JWKS_URL)));
        } catch (URISyntaxException e) {
            throw settings.refusal(SecuritySetting.JWKS_URL, "it is not a URL (" + e.getReason() + ")");
        }
        if (!List.of("file", "http", "https").contains(String.valueOf(source.getScheme()))) {
            throw settings.refusal(SecuritySetting.JWKS_URL, "it must begin with https:, http: or file:");
        }
        try {
            keys = source.getScheme().equals("file") ? fetch() : keys;
        } catch (IOException e) {
            throw settings.refusal(SecuritySetting.JWKS_URL, String.valueOf(e.getMessage()));
        }
    }

    List<JsonWebKey> current() {
        return clock.wallMs() - fetchedAtMs >= refreshMs ? newest() : keys;
    }

    /** If the fetch fails, the previous keys stay in use. */
    List<JsonWebKey> newest() {
        if (Math.abs(clock.wallMs() - fetchedAtMs) >= MIN_PAUSE_MS) {
            try {
                keys = fetch();
            } catch (IOException e) {
                LOG.warn(
                        "Could not get the keys that sign tokens from {}: {}",
                        SecuritySetting.JWKS_URL.key(),
                        e.getMessage());
            }
            fetchedAtMs = clock.wallMs();
        }
        return keys;
    }

    private List<JsonWebKey> fetch() throws IOException {
        URLConnection connection = source.toURL().openConnection();
        connection.setConnectTimeout(TIMEOUT_MS);
        connection.setReadTimeout(TIMEOUT_MS);
        try (InputStream in = connection.getInputStream()) {
            return new JsonWebKeySet(new String(in.readNBytes(MAX_BYTES), UTF_8)).getJsonWebKeys();
        } catch (JoseException | ClassCastException e) {
            throw new IOException("what is there is not a JSON Web Key Set", e);
        }
    }
}
