package io.brooklet.cli.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Lays rows out in columns, headed by the names of their fields: {@code endOffset} becomes {@code END-OFFSET}. */
final class Table {
    private static final int GAP = 2;

    /** A longer cell does not widen its column, so it misaligns only its own row. */
    private static final int MAX_PADDED_WIDTH = 72;

    private Table() {}

    /** Every row has the same fields, and there is at least one. */
    static List<String> lines(List<Fields> rows) {
        var cells = new ArrayList<List<String>>();
        cells.add(rows.get(0).values().keySet().stream().map(Table::heading).toList());
        rows.forEach(
                row -> cells.add(row.values().values().stream().map(Table::cell).toList()));
        var widths = new int[cells.get(0).size()];
        for (List<String> row : cells) {
            for (int column = 0; column < widths.length; column++) {
                int width = row.get(column).length();
                widths[column] = Math.max(widths[column], width > MAX_PADDED_WIDTH ? 0 : width);
            }
        }
        return cells.stream().map(row -> line(row, widths)).toList();
    }

    private static String line(List<String> row, int[] widths) {
        var line = new StringBuilder(row.get(0));
        for (int column = 1; column < widths.length; column++) {
            int padding = Math.max(0, widths[column - 1] - row.get(column - 1).length());
            line.append(" ".repeat(padding + GAP)).append(row.get(column));
        }
        return line.toString();
    }

    private static String heading(String name) {
        return name.replaceAll("([A-Z])", "-$1").toUpperCase(Locale.ROOT);
    }

    private static String cell(@Nullable Object value) {
        String text = value instanceof List<?> list
                ? list.stream().map(TerminalText::text).collect(joining(","))
                : TerminalText.text(value);
        return value == null || text.isEmpty() ? "-" : text;
    }
}
