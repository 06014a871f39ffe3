package io.brooklet.compat.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** What a driver printed about one feature. */
record Report(int steps, List<String> lines) {
    boolean isLacking() {
        return !texts("lacks").isEmpty();
    }

    /** The results, once it is certain that every step ended well. */
    List<String> seen() {
        assertThat(texts("done")).as("steps done, of %s", lines).hasSize(steps);
        return texts("saw");
    }

    String failure() {
        assertThat(texts("failed")).as("failures, of %s", lines).hasSize(1);
        return texts("failed").get(0);
    }

    private List<String> texts(String kind) {
        return lines.stream()
                .filter(line -> line.startsWith(kind + "\t"))
                .map(line -> line.substring(kind.length() + 1))
                .toList();
    }
}
