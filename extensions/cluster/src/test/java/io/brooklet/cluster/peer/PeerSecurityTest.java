package io.brooklet.cluster.peer;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.QuorumVoters;
import io.brooklet.broker.settings.SettingsBuilder;
import org.junit.jupiter.api.Test;

class PeerSecurityTest {
    @Test
    void linksWithoutTlsAreWeakEvenWithAPassword() {
        assertThat(weakness("PLAINTEXT", "none")).contains("is plaintext");
        assertThat(weakness("SASL_PLAINTEXT", "none")).contains("is plaintext");
    }

    @Test
    void linksWithTlsAreWeakUnlessTheCallerMustProveWhoItIs() {
        assertThat(weakness("SSL", "none")).contains("asks for no certificate");
        assertThat(weakness("SSL", "requested")).contains("asks for no certificate");
        assertThat(weakness("SSL", "required")).isNull();
        assertThat(weakness("SASL_SSL", "none")).isNull();
    }

    private static String weakness(String protocol, String clientAuth) {
        BrokerSettings settings = new SettingsBuilder()
                .set("node.id", 1)
                .set("controller.quorum.voters", "1@localhost:1,2@localhost:2,3@localhost:3")
                .set("controller.listener.names", "CONTROLLER")
                .set("listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:" + protocol)
                .set("listener.name.controller.ssl.client.auth", clientAuth)
                .build(warning -> {});
        return PeerSecurity.weakness(settings, QuorumVoters.of(settings).listener());
    }
}
