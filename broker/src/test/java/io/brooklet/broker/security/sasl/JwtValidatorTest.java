package io.brooklet.broker.security.sasl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.brooklet.broker.settings.ListenerSettings;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.time.ManualTime;
import io.brooklet.wire.Bytes;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jose4j.jwk.EcJwkGenerator;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.PublicJsonWebKey;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.keys.EllipticCurves;
import org.junit.jupiter.api.Test;

class JwtValidatorTest {
    private static final String CLAIMS = "{\"sub\":\"ada\",\"exp\":2000.25}";

    private final ManualTime time = new ManualTime(1_000_000);
    private final SettingsBuilder settings = new SettingsBuilder();

    @Test
    void aNewKeyOfTheIssuersIsFetchedWhenATokenNamesItAndTheOldOnesOutliveAnOutage() throws Exception {
        var published = new AtomicReference<PublicJsonWebKey>();
        var fetches = new AtomicInteger();
        HttpServer issuer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        issuer.createContext("/", call -> {
            fetches.incrementAndGet();
            call.sendResponseHeaders(200, 0);
            call.getResponseBody()
                    .write(new JsonWebKeySet(published.get()).toJson().getBytes(UTF_8));
            call.close();
        });
        issuer.start();
        PublicJsonWebKey first = newKey("first");
        PublicJsonWebKey second = newKey("second");
        settings.set(
                        "sasl.oauthbearer.jwks.endpoint.url",
                        "http://127.0.0.1:" + issuer.getAddress().getPort() + "/")
                .set("sasl.oauthbearer.jwks.endpoint.refresh.ms", 60_000)
                .set("sasl.oauthbearer.allow.unverified.audience", true)
                .set("sasl.oauthbearer.allow.unverified.issuer", true);
        JwtValidator tokens = tokens();
        try {
            published.set(first);
            assertThat(tokens.check(sign(first))).isInstanceOf(SaslMechanism.Success.class);
            assertThat(tokens.check(sign(second))).isInstanceOf(SaslMechanism.Refusal.class);
            assertThat(fetches).hasValue(1);

            published.set(second);
            time.advance(1_000);
            assertThat(tokens.check(sign(second))).isInstanceOf(SaslMechanism.Success.class);
            assertThat(tokens.check(sign(first))).isInstanceOf(SaslMechanism.Refusal.class);
        } finally {
            issuer.stop(0);
        }

        time.advance(60_000);
        assertThat(tokens.check(sign(second))).isInstanceOf(SaslMechanism.Success.class);
    }

    @Test
    void withoutKeysOnlyAnUnsignedTokenIsTakenAndOnlyUntilItExpires() throws Exception {
        Base64.Encoder encoder = Base64.getUrlEncoder().withoutPadding();
        String unsigned = encoder.encodeToString("{\"alg\":\"none\"}".getBytes(UTF_8)) + "."
                + encoder.encodeToString(CLAIMS.getBytes(UTF_8)) + ".";
        JwtValidator tokens = tokens();

        assertThat(tokens.check(unsigned)).isEqualTo(new SaslMechanism.Success(Bytes.EMPTY, "ada", 2_000_250));
        assertThat(tokens.check(sign(newKey("any")))).isInstanceOf(SaslMechanism.Refusal.class);
        time.advance(1_031_000);
        assertThat(tokens.check(unsigned)).isEqualTo(new SaslMechanism.Refusal("the token has expired"));
    }

    private JwtValidator tokens() {
        return new JwtValidator(new ListenerSettings(settings.build(warning -> {}), "PLAINTEXT", "OAUTHBEARER"), time);
    }

    private static PublicJsonWebKey newKey(String id) throws Exception {
        PublicJsonWebKey key = EcJwkGenerator.generateJwk(EllipticCurves.P256);
        key.setKeyId(id);
        return key;
    }

    private static String sign(PublicJsonWebKey key) throws Exception {
        var token = new JsonWebSignature();
        token.setPayload(CLAIMS);
        token.setAlgorithmHeaderValue("ES256");
        token.setKeyIdHeaderValue(key.getKeyId());
        token.setKey(key.getPrivateKey());
        return token.getCompactSerialization();
    }
}
