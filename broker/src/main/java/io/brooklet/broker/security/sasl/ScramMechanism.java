package io.brooklet.broker.security.sasl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.policy.ScramCredential;
import io.brooklet.wire.Bytes;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SCRAM (RFC 5802), without channel binding. A stored credential overrides a password in the settings. */
final class ScramMechanism implements SaslMechanism {
    private static final int RANDOM_BYTES = 24;
    private static final Pattern FIRST = Pattern.compile(
            "(?<header>[ny],(?:a=(?<identity>[^,]*))?,)(?<bare>n=(?<user>[^,]+),r=(?<nonce>[^,]+)(?<extensions>,.*)?)");
    private static final Pattern LAST =
            Pattern.compile("(?<bare>c=(?<binding>[^,]*),r=(?<nonce>[^,]+)(?:,.*)?),p=(?<proof>[A-Za-z0-9+/]+)={0,2}");

    private final ScramHash hash;
    private final Map<String, String> passwords;
    private final Map<String, ScramCredential> derived = new HashMap<>();
    private final SecureRandom random = new SecureRandom();

    ScramMechanism(ScramHash hash, Map<String, String> passwords) {
        this.hash = hash;
        this.passwords = passwords;
    }

    @Override
    public Outcome begin(Bytes message, Map<ScramCredential.Key, ScramCredential> stored) {
        Matcher first = FIRST.matcher(new String(message.toArray(), UTF_8));
        if (!first.matches()) {
            return Refusal.malformed(hash.mechanism());
        }
        if (requireNonNullElse(first.group("extensions"), "").contains("tokenauth=true")) {
            return new Refusal("Brooklet has no delegation tokens");
        }
        String identity = requireNonNullElse(first.group("identity"), "");
        if (!identity.isEmpty() && !identity.equals(first.group("user"))) {
            return Refusal.OTHER_IDENTITY;
        }
        String user = first.group("user").replace("=2C", ",").replace("=3D", "=");
        ScramCredential credential = credentialOf(user, stored);
        if (credential == null) {
            return Refusal.WRONG_PASSWORD;
        }
        String nonce = first.group("nonce") + HexFormat.of().formatHex(randomBytes());
        String challenge = "r=" + nonce + ",s=" + base64(credential.salt().toArray()) + ",i=" + credential.iterations();
        var exchange =
                new Exchange(user, credential, first.group("header"), nonce, first.group("bare") + "," + challenge);
        return new Challenge(Bytes.utf8(challenge), last -> finish(exchange, last));
    }

    /** What the two sides have said before the client's proof. */
    private record Exchange(String user, ScramCredential credential, String header, String nonce, String transcript) {}

    /** librdkafka before 2.6.1 puts its own nonce in front once more. */
    private Outcome finish(Exchange exchange, Bytes message) {
        Matcher last = LAST.matcher(new String(message.toArray(), UTF_8));
        if (!last.matches()
                || !last.group("nonce").endsWith(exchange.nonce)
                || !last.group("binding").equals(base64(exchange.header.getBytes(UTF_8)))
                || last.group("proof").length() != (hash.sizeBytes() * 4 + 2) / 3) {
            return Refusal.malformed(hash.mechanism());
        }
        String transcript = exchange.transcript + "," + last.group("bare");
        byte[] storedKey = exchange.credential.storedKey().toArray();
        byte[] clientKey = Base64.getDecoder().decode(last.group("proof"));
        byte[] signature = hash.hmac(storedKey, transcript);
        for (int i = 0; i < clientKey.length; i++) {
            clientKey[i] ^= signature[i];
        }
        if (!MessageDigest.isEqual(hash.hash(clientKey), storedKey)) {
            return Refusal.WRONG_PASSWORD;
        }
        return new Success(
                Bytes.utf8(
                        "v=" + base64(hash.hmac(exchange.credential.serverKey().toArray(), transcript))),
                exchange.user,
                Long.MAX_VALUE);
    }

    private @Nullable ScramCredential credentialOf(String user, Map<ScramCredential.Key, ScramCredential> stored) {
        ScramCredential credential = stored.get(new ScramCredential.Key(user, hash.code()));
        String password = passwords.get(user);
        return credential != null || password == null
                ? credential
                : derived.computeIfAbsent(user, first -> hash.credential(randomBytes(), password));
    }

    private byte[] randomBytes() {
        var bytes = new byte[RANDOM_BYTES];
        random.nextBytes(bytes);
        return bytes;
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
