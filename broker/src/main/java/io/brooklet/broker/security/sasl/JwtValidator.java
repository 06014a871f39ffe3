package io.brooklet.broker.security.sasl;

import io.brooklet.broker.settings.ListenerSettings;
import io.brooklet.broker.settings.SecuritySetting;
import io.brooklet.time.Clock;
import io.brooklet.wire.Bytes;
import java.util.List;
import org.jose4j.jwa.AlgorithmConstraints;
import org.jose4j.jwk.JsonWebKey;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.jwt.MalformedClaimException;
import org.jose4j.jwt.NumericDate;
import org.jose4j.jwt.consumer.ErrorCodes;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;
import org.jose4j.keys.resolvers.JwksVerificationKeyResolver;
import org.jose4j.lang.UnresolvableKeyException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks JSON Web Tokens: signed ones if the listener has keys for that, and otherwise unsigned ones. */
final class JwtValidator {
    private static final Logger LOG = LoggerFactory.getLogger(JwtValidator.class);

    private final ListenerSettings settings;
    private final Clock clock;
    private final @Nullable SigningKeys keys;

    JwtValidator(ListenerSettings settings, Clock clock) {
        this.settings = settings;
        this.clock = clock;
        if (ConfiguredUsers.jaasOptions(settings).keySet().stream()
                .anyMatch(option -> option.startsWith("unsecuredValidator"))) {
            throw settings.refusal(SecuritySetting.JAAS_CONFIG, "Brooklet has none of the unsecuredValidator options");
        }
        if (settings.text(SecuritySetting.JWKS_URL) != null) {
            require(SecuritySetting.EXPECTED_AUDIENCE, SecuritySetting.ANY_AUDIENCE);
            require(SecuritySetting.EXPECTED_ISSUER, SecuritySetting.ANY_ISSUER);
            keys = new SigningKeys(settings, clock);
        } else {
            keys = null;
            LOG.warn(
                    "The listener {} takes unsigned tokens, so a client can be any user. Set {} outside tests.",
                    settings.listener(),
                    SecuritySetting.JWKS_URL.key());
        }
    }

    /** A success or a refusal. The library's own messages quote the token, and so are not passed on. */
    SaslMechanism.Outcome check(String token) {
        try {
            JwtClaims claims = claimsOf(token);
            String user = claims.getStringClaimValue(settings.text(SecuritySetting.SUBJECT_CLAIM));
            return user == null || user.isBlank()
                    ? new SaslMechanism.Refusal("the token names no user")
                    : new SaslMechanism.Success(Bytes.EMPTY, user, expiryMs(claims));
        } catch (InvalidJwtException e) {
            return new SaslMechanism.Refusal("the token " + faultOf(e));
        } catch (MalformedClaimException | ArithmeticException e) {
            return new SaslMechanism.Refusal("the token has a malformed claim");
        }
    }

    /** The issuer may have begun to sign with a key that is newer than those at hand. */
    private JwtClaims claimsOf(String token) throws InvalidJwtException {
        if (keys == null) {
            return checker()
                    .setJwsAlgorithmConstraints(AlgorithmConstraints.ALLOW_ONLY_NONE)
                    .setDisableRequireSignature()
                    .build()
                    .processToClaims(token);
        }
        try {
            return signedClaimsOf(token, keys.current());
        } catch (InvalidJwtException e) {
            if (e.getCause() instanceof UnresolvableKeyException) {
                return signedClaimsOf(token, keys.newest());
            }
            throw e;
        }
    }

    private JwtClaims signedClaimsOf(String token, List<JsonWebKey> known) throws InvalidJwtException {
        var resolver = new JwksVerificationKeyResolver(known);
        resolver.setDisambiguateWithVerifySignature(true);
        return checker()
                .setJwsAlgorithmConstraints(AlgorithmConstraints.DISALLOW_NONE)
                .setVerificationKeyResolver(resolver)
                .build()
                .processToClaims(token);
    }

    private JwtConsumerBuilder checker() {
        var checker = new JwtConsumerBuilder()
                .setRequireExpirationTime()
                .setEvaluationTime(NumericDate.fromMilliseconds(clock.wallMs()))
                .setAllowedClockSkewInSeconds((int) settings.number(SecuritySetting.CLOCK_SKEW_SECONDS));
        List<String> audiences = settings.list(SecuritySetting.EXPECTED_AUDIENCE);
        if (audiences.isEmpty()) {
            checker.setSkipDefaultAudienceValidation();
        } else {
            checker.setExpectedAudience(audiences.toArray(new String[0]));
        }
        String issuer = settings.text(SecuritySetting.EXPECTED_ISSUER);
        return issuer == null ? checker : checker.setExpectedIssuer(issuer);
    }

    /** The library drops fractions of a second. librdkafka sends them, and would authenticate again before it had a new token. */
    private static long expiryMs(JwtClaims claims) throws MalformedClaimException {
        return Math.round(claims.getClaimValue("exp", Number.class).doubleValue() * 1_000);
    }

    private void require(SecuritySetting expected, SecuritySetting optOut) {
        if (settings.text(expected) == null && !settings.flag(optOut)) {
            throw settings.refusal(expected, "it is not set, so set it, or else " + optOut.key() + "=true");
        }
    }

    private static String faultOf(InvalidJwtException refusal) {
        if (refusal.hasExpired()) {
            return "has expired";
        }
        if (refusal.hasErrorCode(ErrorCodes.AUDIENCE_INVALID) || refusal.hasErrorCode(ErrorCodes.AUDIENCE_MISSING)) {
            return "is for another audience";
        }
        if (refusal.hasErrorCode(ErrorCodes.ISSUER_INVALID) || refusal.hasErrorCode(ErrorCodes.ISSUER_MISSING)) {
            return "is from another issuer";
        }
        return "is malformed, is not valid yet, or is not signed as the listener requires";
    }
}
