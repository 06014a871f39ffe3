package io.brooklet.bench;

import io.brooklet.bench.rows.Heading;
import io.brooklet.bench.rows.Row;
import io.brooklet.bench.trial.BrokerUnderTest;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.StringJoiner;

/** Prints each broker's median and spread, and how many times better than Kafka's Brooklet's is. */
final class MarkdownTable {
    private static final String ABSENT = "-";

    private MarkdownTable() {}

    static String of(List<Row> rows, Results results) {
        StringBuilder table = new StringBuilder(
                "| work | Kafka | kfake | Brooklet | times Kafka's | target | met |\n|---|--:|--:|--:|--:|--:|---|\n");
        rows.forEach(row -> table.append(line(row, results)));
        return table.toString();
    }

    private static String line(Row row, Results results) {
        Heading heading = row.heading();
        var cells = new StringJoiner(" | ", "| ", " |\n").add(heading.title());
        for (BrokerUnderTest broker : BrokerUnderTest.values()) {
            cells.add(results.of(row, broker).map(heading.unit()::format).orElse(ABSENT));
        }
        OptionalDouble ratio = results.timesBetter(row, BrokerUnderTest.BROOKLET);
        cells.add(ratio.isPresent() ? twoDecimals(ratio.getAsDouble()) : ABSENT).add(twoDecimals(heading.target()));
        if (ratio.isEmpty()) {
            return cells.add(ABSENT).toString();
        }
        return cells.add(ratio.getAsDouble() >= heading.target() ? "yes" : "no").toString();
    }

    private static String twoDecimals(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }
}
