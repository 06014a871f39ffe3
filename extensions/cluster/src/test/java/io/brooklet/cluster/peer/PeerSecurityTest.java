package io.brooklet.cluster.peer;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.QuorumVoters;
import io.brooklet.broker.settings.SettingsBuilder;
import org.junit.jupiter.api.Test;

class PeerSecurityTest {
    @Test
    void linksWithoutTlsAreWeakEvenWithAPassword() {
        assertThat(securityWarning("PLAINTEXT", "none")).contains("is plaintext");
        assertThat(securityWarning("SASL_PLAINTEXT", "none")).contains("is plaintext");
    }

    @Test
    void linksWithTlsAreWeakUnlessTheCallerMustProveWhoItIs() {
        assertThat(securityWarning("SSL", "none")).contains("asks for no certificate");
        assertThat(securityWarning("SSL", "requested")).contains("asks for no certificate");
        assertThat(securityWarning("SSL", "required")).isNull();
        assertThat(securityWarning("SASL_SSL", "none")).isNull();
    }

    private static String securityWarning(String protocol, String clientAuth) {
        BrokerSettings settings = new SettingsBuilder()
                .set("node.id", 1)
                .set("controller.quorum.voters", "1@localhost:1,2@localhost:2,3@localhost:3")
                .set("controller.listener.names", "CONTROLLER")
                .set("listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:" + protocol)
                .set("listener.name.controller.ssl.client.auth", clientAuth)
                .build(warning -> {});
        return PeerSecurity.securityWarning(settings, QuorumVoters.of(settings).listener());
    }
}
