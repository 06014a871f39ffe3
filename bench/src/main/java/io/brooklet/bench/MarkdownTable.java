package io.brooklet.bench;

import io.brooklet.bench.rows.Heading;
import io.brooklet.bench.rows.Row;
import io.brooklet.compat.harness.BrokerKind;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** Prints both brokers' medians, and how many times better Brooklet's is. */
final class MarkdownTable {
    private static final String ABSENT = "-";

    private MarkdownTable() {}

    static String of(List<Row> rows, Results results) {
        StringBuilder table = new StringBuilder(
                "| work | Kafka | Brooklet | times better | target | met |\n|---|--:|--:|--:|--:|---|\n");
        rows.forEach(row -> table.append(line(row, results)));
        return table.toString();
    }

    private static String line(Row row, Results results) {
        Heading heading = row.heading();
        OptionalDouble kafka = results.median(row, BrokerKind.KAFKA);
        OptionalDouble brooklet = results.median(row, BrokerKind.BROOKLET);
        String ratio = ABSENT;
        String met = ABSENT;
        // CPU time comes in ticks, so a tiny run can measure zero, which has no ratio.
        if (kafka.orElse(0) > 0 && brooklet.orElse(0) > 0) {
            double timesBetter = heading.unit().timesBetter(brooklet.getAsDouble(), kafka.getAsDouble());
            ratio = twoDecimals(timesBetter);
            met = timesBetter >= heading.target() ? "yes" : "no";
        }
        return "| "
                + String.join(
                        " | ",
                        heading.title(),
                        figure(heading, kafka),
                        figure(heading, brooklet),
                        ratio,
                        twoDecimals(heading.target()),
                        met)
                + " |\n";
    }

    private static String figure(Heading heading, OptionalDouble value) {
        return value.isPresent() ? heading.unit().format(value.getAsDouble()) : ABSENT;
    }

    private static String twoDecimals(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }
}
