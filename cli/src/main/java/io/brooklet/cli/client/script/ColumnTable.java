package io.brooklet.cli.client.script;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table laid out like those of {@code kafka-consumer-groups}: padded columns, separated by one space. */
final class ColumnTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final Set<String> hidden = new HashSet<>();
    private final int[] widths;

    /** {@code layout} lists the headings, separated by spaces. {@code NAME:15} gives a column a minimum width. */
    ColumnTable(String layout) {
        List<String> columns = List.of(layout.split(" "));
        widths = columns.stream()
                .mapToInt(column ->
                        column.contains(":") ? Integer.parseInt(column.substring(column.indexOf(':') + 1)) : 0)
                .toArray();
        rows.add(columns.stream()
                .map(column -> column.replaceFirst(":.*", "").replace('_', ' '))
                .toList());
    }

    /** What is null or empty shows as a dash. */
    void add(@Nullable Object... cells) {
        List<String> row = Stream.of(cells)
                .map(cell -> cell == null || cell.toString().isEmpty() ? "-" : cell.toString())
                .toList();
        Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
        rows.add(row);
    }

    /** Leaves out the columns with these headings, unless the condition holds. */
    ColumnTable showIf(boolean condition, String... headings) {
        if (!condition) {
            hidden.addAll(List.of(headings));
        }
        return this;
    }

    boolean hasRows() {
        return rows.size() > 1;
    }

    List<String> lines() {
        return rows.stream().map(this::line).toList();
    }

    private String line(List<String> row) {
        var line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            if (!hidden.contains(rows.get(0).get(column))) {
                line.append(String.format("%-" + Math.max(1, widths[column]) + "s ", row.get(column)));
            }
        }
        return line.toString().stripTrailing();
    }
}
