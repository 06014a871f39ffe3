package io.brooklet.broker.security.tls;

import io.brooklet.broker.settings.SettingException;

/** Tries principal rules without the rest of {@link TlsContext}, which would read the key stores that the settings name. */
public final class RuleTrial {
    private RuleTrial() {}

    public static String userOf(String subject, String rules) {
        PrincipalRules parsed;
        try {
            parsed = PrincipalRules.parse(rules);
        } catch (IllegalArgumentException e) {
            throw new SettingException(e.getMessage());
        }
        return parsed.userOf(subject);
    }
}
