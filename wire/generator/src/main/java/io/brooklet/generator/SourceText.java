package io.brooklet.generator;

import java.util.Locale;

/** Builds Java source text, and indents it by its braces. */
final class SourceText {
    private final StringBuilder text = new StringBuilder();
    private int depth;

    SourceText(String packageName, String... imports) {
        line("// Generated from Apache Kafka's protocol definitions. Do not edit.");
        line("package %s;", packageName);
        blank();
        for (String name : imports) {
            line("import %s;", name);
        }
        blank();
    }

    @SuppressWarnings("AnnotateFormatMethod")
    void line(String format, Object... arguments) {
        String line = String.format(Locale.ROOT, format, arguments);
        if (line.startsWith("}")) {
            depth--;
        }
        text.append("    ".repeat(depth)).append(line).append('\n');
        if (line.endsWith("{")) {
            depth++;
        }
    }

    void blank() {
        text.append('\n');
    }

    /** Writes the body under an {@code if}, unless the condition is a constant. */
    void when(String condition, Runnable body) {
        if (condition.equals("true")) {
            body.run();
        } else if (!condition.equals("false")) {
            line("if (%s) {", condition);
            body.run();
            line("}");
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
