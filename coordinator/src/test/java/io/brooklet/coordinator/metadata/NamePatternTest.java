package io.brooklet.coordinator.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class NamePatternTest {
    @Test
    void aPatternMustMatchTheWholeName() {
        NamePattern pattern = ((Result.Ok<NamePattern>) NamePattern.compile("(\\d{2}-){2}[a-f]{4}")).value();

        assertThat(pattern.matches("12-25-cafe")).isTrue();
        assertThat(pattern.matches("12-25-cafes")).isFalse();
    }

    static Stream<String> unusable() {
        return Stream.of("(", "a(?=b)", "((a{1000}){1000}){1000}", "((a{1,1000}){1000,}){0,1000}");
    }

    @ParameterizedTest
    @MethodSource("unusable")
    void oneThatIsMalformedOrWouldFillTheHeapIsRefused(String expression) {
        assertThat(NamePattern.compile(expression).errorCode()).isEqualTo(ErrorCode.INVALID_REGULAR_EXPRESSION);
    }
}
