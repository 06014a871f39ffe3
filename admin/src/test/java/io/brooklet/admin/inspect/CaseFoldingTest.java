package io.brooklet.admin.inspect;

import static io.brooklet.admin.inspect.CaseFolding.fold;
import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaseFoldingTest {
    @ParameterizedTest
    @CsvSource({
        "ΠΡΟΣΦΟΡΑ, ΠΡΟΣ",
        "ΠΡΟΣΦΟΡΑ, προς",
        "οδος, Σ",
        "Straße, STRASSE",
        "STRAẞE, strasse",
        "İSTANBUL, istanbul",
        "DIYARBAKIR, diyarbakır",
        "oﬃce, OFFICE",
        "5 µs, 5 ΜS",
        "CAFE\u0301, café"
    })
    void aTextContainsItsPartsInAnyCase(String text, String part) {
        assertThat(fold(text)).contains(fold(part));
    }

    @Test
    void everyCharacterFoldsAsItsOtherCasesAndItsDecompositionDo() {
        IntStream unequal = IntStream.rangeClosed(0, 0x1FFFF).filter(point -> {
            String text = Character.toString(point);
            return !List.of(
                            text.toUpperCase(Locale.ROOT),
                            text.toLowerCase(Locale.ROOT),
                            Normalizer.normalize(text, Normalizer.Form.NFD))
                    .stream()
                    .allMatch(other -> fold(other).equals(fold(text)));
        });

        assertThat(unequal.mapToObj(Integer::toHexString)).isEmpty();
    }

    @Test
    void anAccentStillCounts() {
        assertThat(fold("café")).doesNotContain(fold("cafe"));
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aLongRunOfExpandingLettersOrOfMarksIsFolded() {
        assertThat(fold("ß".repeat(2_000_000))).hasSize(4_000_000);
        assertThat(fold("x" + "\u0301\u0316".repeat(1_000_000))).startsWith("X");
    }
}
