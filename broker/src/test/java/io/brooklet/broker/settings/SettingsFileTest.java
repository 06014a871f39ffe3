package io.brooklet.broker.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsFileTest {
    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void eachSettingKnowsTheLineOnWhichItBegins(String lineEnd) {
        String text = "\uFEFFa=1\n# note \\\nb=x,\\\n  #y\n\nc=\\\\\nd=4".replace("\n", lineEnd);

        assertThat(parse(text, UTF_8))
                .containsExactly(
                        new GivenSetting("a", "1", "file line 1"),
                        new GivenSetting("b", "x,#y", "file line 3"),
                        new GivenSetting("c", "\\", "file line 6"),
                        new GivenSetting("d", "4", "file line 7"));
    }

    @Test
    void aByteOrderMarkDoesNotTurnACommentIntoASetting() {
        assertThat(parse("\uFEFF# note\na=1", UTF_8)).map(GivenSetting::name).containsExactly("a");
    }

    @Test
    void aPasswordKeepsEveryCharacter() {
        String password = "\u00A0gr\u00FC\u00A0n\uFEFF\u20AC";

        assertThat(parse("password=" + password, UTF_8))
                .map(GivenSetting::value)
                .containsExactly(password);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "UTF-16BE", "UTF-32"})
    void aFileInAWideEncodingIsRefusedWithTheRemedy(String charset) {
        assertThatThrownBy(() -> parse("# note\na=1\n", Charset.forName(charset)))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("is not UTF-8 text: save the file as UTF-8");
    }

    @Test
    void aSettingThatIsNotUtf8IsRefusedByItsLineAndNotQuoted() {
        assertThatThrownBy(() -> parse("# caf\u00E9\na=1\npassword=secr\u00E9t", ISO_8859_1))
                .hasMessageStartingWith("file line 3 is not UTF-8 text")
                .hasMessageNotContaining("secr");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\u00A0a=1", "a\u00A0=\u00A01"})
    void aNoBreakSpaceBesideANameIsRefusedByItsLine(String line) {
        assertThatThrownBy(() -> parse("\u00A0\n" + line, UTF_8))
                .hasMessageStartingWith("file line 2 has a no-break space");
    }

    @Test
    void aBrokenEscapeIsRefusedByItsLine() {
        assertThatThrownBy(() -> parse("a=1\nlog.dirs=C:\\users", UTF_8))
                .hasMessageStartingWith("file line 2 has a broken \\u escape");
    }

    private static List<GivenSetting> parse(String text, Charset charset) {
        return SettingsFile.parse(text.getBytes(charset), "file");
    }
}
