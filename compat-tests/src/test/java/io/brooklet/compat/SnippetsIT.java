package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.harness.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The code that the manual shows is code that is built and run. */
class SnippetsIT {
    private static final Pattern SNIPPET = Pattern.compile("(?ms)^```(?:java|python|xml)\\R(.*?)^```");
    private static final Pattern SOURCE = Pattern.compile("[^/]+/((java/)?src/.*\\.java|[^/]+\\.xml)|pytest/.*\\.py");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "README.md",
                "docs/testkit.md",
                "docs/finding-bugs.md",
                "docs/python.md",
                "docs/spring.md",
                "docs/resetting.md",
                "docs/seeds.md",
                "docs/waiting.md",
                "docs/time.md"
            })
    void everySnippetIsInAnExample(String page) throws IOException {
        List<String> examples = examples();

        List<String> snippets = SNIPPET.matcher(Files.readString(Checkout.root().resolve(page)))
                .results()
                .map(match -> unindented(match.group(1)))
                .toList();

        assertThat(snippets)
                .isNotEmpty()
                .filteredOn(snippet -> examples.stream().noneMatch(example -> example.contains(snippet)))
                .as("snippets of %s that are in no file of examples/", page)
                .isEmpty();
    }

    private static List<String> examples() throws IOException {
        Path folder = Checkout.root().resolve("examples");
        var texts = new ArrayList<String>();
        try (var files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                if (SOURCE.matcher(folder.relativize(file).toString().replace('\\', '/'))
                        .matches()) {
                    texts.add(unindented(Files.readString(file)));
                }
            }
        }
        return texts;
    }

    /** Each line is between line breaks, so that only whole lines match. */
    private static String unindented(String text) {
        return text.lines().map(String::strip).collect(Collectors.joining("\n", "\n", "\n"));
    }
}
