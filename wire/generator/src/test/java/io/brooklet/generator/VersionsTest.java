package io.brooklet.generator;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionsTest {
    @ParameterizedTest
    @CsvSource({
        "0+, true",
        "2-9, true",
        "4+, _version >= 4",
        "0-5, _version <= 5",
        "4, _version >= 4 && _version <= 4",
        "10+, false",
        "none, false"
    })
    void aConditionChecksOnlyTheBoundsInsideTheValidRange(String range, String condition) {
        assertThat(Versions.parse(range).condition(Versions.parse("2-9"))).isEqualTo(condition);
    }
}
