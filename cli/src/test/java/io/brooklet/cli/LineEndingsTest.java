package io.brooklet.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file gives the same records however it was saved, in every mode that reads lines. */
class LineEndingsTest extends ClientCase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            produce TOPIC                                                       | x                       | =x
            produce TOPIC --key k                                               | x                       | k=x
            produce TOPIC --key-separator :                                     | k:x                     | k=x
            produce TOPIC --input json                                          | {"key":"k","value":"x"} | k=x
            kafka-console-producer --topic TOPIC                                | x                       | =x
            kafka-console-producer --topic TOPIC --property parse.key=true      | k\tx                    | k=x
            kafka-console-producer --topic TOPIC --property parse.headers=true  | h:1\tx                  | =x
            """)
    void windowsEndingsAndAByteOrderMarkAreNotStored(String command, String line, String record) {
        List<String> files = List.of("L\r\nL\r\n", "L\r\nL", "L\nL\r", "\uFEFFL\r\nL\n");
        for (int i = 0; i < files.size(); i++) {
            run(files.get(i).replace("L", line), command.replace("TOPIC", "t" + i))
                    .ok();

            assertThat(run("consume t" + i + " -e --key-separator =").ok()).isEqualTo((record + "\n").repeat(2));
        }
        run((line + "\r\n").getBytes(UTF_16), command.replace("TOPIC", "t0"))
                .failsWith(1, "UTF-16", "Records stored: 0.");
    }

    @Test
    void aCarriageReturnInsideALineIsDataForProduceAndAnEndingForKafkasScript() {
        run("a\rb\r\r\n", "produce ours").ok();
        run("a\rb\r\n", "kafka-console-producer --topic theirs").ok();
        run("a\rb\r", "produce ours").failsWith(1, "carriage returns and no line feed");

        assertThat(run("consume ours -e").ok()).isEqualTo("a\rb\n");
        assertThat(run("consume theirs -e").ok()).isEqualTo("a\nb\n");
    }

    @Test
    void blankLinesAreSkippedWhereTheyCannotBeRecords() {
        run("\r\n \t\r\n{\"value\":\"a\"}\r{\"value\":\"b\"}\r\n\r\n", "produce t --input json")
                .ok();
        run("k:c\r\n  \r\n\r\n", "produce t --key-separator :").ok();
        run("\r\nk\td\r\n \r\n", "kafka-console-producer --topic t --property parse.key=true")
                .ok();
        run("\r\n", "produce t").ok();

        assertThat(run("consume t -e").ok()).isEqualTo("a\nb\nc\nd\n\n");
    }

    @Test
    void theWholeInputIsKeptWhole() {
        run("\uFEFFy\r\n", "produce t --input whole").ok();

        assertThat(run("consume t -e --raw").ok()).isEqualTo("\uFEFFy\r\n");
    }

    @Test
    void theConsoleProducerKeepsBytesThatAreNotUtf8() {
        run("clé\tthé\n".getBytes(ISO_8859_1), "kafka-console-producer --topic t --property parse.key=true")
                .ok();

        assertThat(run("consume t -e --key-separator =").bytes()).isEqualTo("clé=thé\n".getBytes(ISO_8859_1));
    }
}
