package io.brooklet.broker.network;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.coordinator.policy.HostAddresses;
import java.net.InetAddress;
import org.junit.jupiter.api.Test;

class AdvertisedAddressCheckTest {
    private static final InetAddress ELSEWHERE = HostAddresses.literal("172.17.0.2");

    @Test
    void loopbackIsUnreachableOnlyForAClientFromElsewhere() {
        assertThat(AdvertisedAddressCheck.problemFor(ELSEWHERE, "localhost", true))
                .contains("172.17.0.2");
        assertThat(AdvertisedAddressCheck.problemFor(InetAddress.getLoopbackAddress(), "127.0.0.1", true))
                .isNull();
        assertThat(AdvertisedAddressCheck.problemFor(ELSEWHERE, "172.17.0.1", true))
                .isNull();
    }

    @Test
    void aNameThatDoesNotResolveIsUnreachableForAnyone() {
        assertThat(AdvertisedAddressCheck.problemFor(InetAddress.getLoopbackAddress(), "kafka", false))
                .contains("does not resolve");
    }
}
