package io.brooklet.coordinator.policy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostAddressesTest {
    @ParameterizedTest
    @CsvSource({
        "*, 10.1.2.3, true", "10.1.2.3, 10.1.2.3, true", "10.1.2.4, 10.1.2.3, false", "10.0.0.0/8, 10.1.2.3, true",
        "10.0.0.0/16, 10.1.2.3, false", "0.0.0.0/0, 200.1.2.3, true", "0.0.0.0/0, ::1, false", "::1, ::1, true",
        "fd00::/8, fd12::1, true", "localhost, 127.0.0.1, false"
    })
    void aHostIsEveryAddressOneOrARangeAndNeverAName(String host, String address, boolean included) {
        assertThat(HostAddresses.include(host, HostAddresses.literal(address))).isEqualTo(included);
    }

    @ParameterizedTest
    @ValueSource(strings = {"10.0.0.0/33", "10.0.0/8", "example/8", "10.0.0.0/", "::/129"})
    void aRangeMustBeOne(String host) {
        assertThat(HostAddresses.isWellFormed(host)).isFalse();
    }
}
