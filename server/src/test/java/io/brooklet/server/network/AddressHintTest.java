package io.brooklet.server.network;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.coordinator.policy.Hosts;
import java.net.InetAddress;
import org.junit.jupiter.api.Test;

class AddressHintTest {
    private static final InetAddress ELSEWHERE = Hosts.literal("172.17.0.2");

    @Test
    void loopbackIsUnreachableOnlyForAClientFromElsewhere() {
        assertThat(AddressHint.problemFor(ELSEWHERE, "localhost", true)).contains("172.17.0.2");
        assertThat(AddressHint.problemFor(InetAddress.getLoopbackAddress(), "127.0.0.1", true))
                .isNull();
        assertThat(AddressHint.problemFor(ELSEWHERE, "172.17.0.1", true)).isNull();
    }

    @Test
    void aNameThatDoesNotResolveIsUnreachableForAnyone() {
        assertThat(AddressHint.problemFor(InetAddress.getLoopbackAddress(), "kafka", false))
                .contains("does not resolve");
    }
}
