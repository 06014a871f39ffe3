package io.brooklet.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.server.network.HttpAnswer;
import io.brooklet.server.network.HttpCall;
import io.brooklet.server.settings.HttpSettings;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Who may call: anyone with the token if there is one, and otherwise programs of this machine and the console's own page.
 * No cookie is used, so another site's page has nothing to ride on.
 */
public final class Guard {
    private static final int TOKEN_BYTES = 24;
    private static final String SCHEME = "Bearer ";

    private final @Nullable String generatedToken;
    private final @Nullable String token;
    private final String ownHost;

    public Guard(HttpSettings settings) {
        generatedToken = settings.needsToken() && settings.token() == null ? newToken() : null;
        token = generatedToken != null ? generatedToken : settings.token();
        ownHost = settings.reachableHost();
    }

    public @Nullable String generatedToken() {
        return generatedToken;
    }

    boolean admits(HttpCall.Credentials caller) {
        return token != null ? hasToken(caller.authorization(), token) : isLocal(caller);
    }

    /** Null if the call may go on. What is {@code open} holds no data, and needs no token. */
    @Nullable
    HttpAnswer refusalOf(HttpCall.Credentials caller, boolean open) {
        if (admits(caller) || (open && token != null)) {
            return null;
        }
        return token != null
                ? Routes.refusal(
                        401,
                        null,
                        "This broker needs its token, in the header 'Authorization: Bearer TOKEN'. That is"
                                + " brooklet.http.token, or else in the link that the broker printed at its start.")
                : Routes.refusal(
                        403,
                        null,
                        "Brooklet takes calls only for localhost, and none from another site's pages."
                                + " Set brooklet.http.token to call it by another name.");
    }

    private static boolean hasToken(@Nullable String authorization, String token) {
        return authorization != null
                && authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        authorization.substring(SCHEME.length()).strip().getBytes(UTF_8), token.getBytes(UTF_8));
    }

    /** A page in a browser can reach loopback too, and a name that it controls can be made to lead there. */
    private boolean isLocal(HttpCall.Credentials caller) {
        String host = caller.host();
        if (host == null || (caller.origin() != null && !caller.origin().equals("http://" + host))) {
            return false;
        }
        String name = host.replaceFirst(":[0-9]+$", "").toLowerCase(Locale.ROOT);
        return name.equals("localhost")
                || name.equals("127.0.0.1")
                || name.equals("[::1]")
                || name.equalsIgnoreCase(ownHost);
    }

    private static String newToken() {
        byte[] secret = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(secret);
        return Base64.getUrlEncoder().encodeToString(secret);
    }
}
