package io.brooklet.bench;

import io.brooklet.bench.rows.Row;
import io.brooklet.bench.trial.BrokerUnderTest;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** Draws, as SVG, how many times better than Kafka each broker is in each row. The scale is logarithmic. */
final class Chart {
    private static final int WIDTH = 900;
    private static final int KAFKA_X = 500;
    private static final int DECADE_WIDTH = 130;
    private static final double LEAST = 0.1;
    private static final double MOST = 500;
    private static final int TOP = 60;
    private static final int ROW_HEIGHT = 28;
    private static final int BAR_HEIGHT = 10;
    private static final String BROOKLET_COLOR = "#0f766e";
    private static final String KFAKE_COLOR = "#a8a29e";

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String of(List<Row> rows, Results results) {
        return new Chart().draw(rows, results);
    }

    private String draw(List<Row> rows, Results results) {
        int bottom = TOP + rows.size() * ROW_HEIGHT;
        line("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + WIDTH + " " + (bottom + 10)
                + "' font-family='sans-serif' font-size='12'>");
        line("<title>Times better than Apache Kafka</title>");
        box(0, 0, WIDTH, bottom + 10, "#fff");
        legend();
        for (int ratio : List.of(1, 10, 100)) {
            box(x(ratio), TOP - 4, 1, bottom - TOP, ratio == 1 ? "#444" : "#ddd");
            text(x(ratio), TOP - 10, "middle", ratio == 1 ? "Kafka" : ratio + " times better");
        }
        int y = TOP;
        for (Row row : rows) {
            text(
                    KAFKA_X - DECADE_WIDTH - 10,
                    y + 14,
                    "end",
                    row.heading().title().replace("`", ""));
            bar(
                    y,
                    results.timesBetter(row, BrokerUnderTest.BROOKLET),
                    BROOKLET_COLOR,
                    row.heading().target());
            bar(y + BAR_HEIGHT + 1, results.timesBetter(row, BrokerUnderTest.KFAKE), KFAKE_COLOR, 1);
            box(x(row.heading().target()) - 1, y - 2, 2, BAR_HEIGHT + 4, "#ea580c");
            y += ROW_HEIGHT;
        }
        line("</svg>");
        return svg.toString();
    }

    private void legend() {
        box(KAFKA_X, 12, 20, BAR_HEIGHT, BROOKLET_COLOR);
        text(KAFKA_X + 26, 21, "start", "Brooklet");
        box(KAFKA_X + 100, 12, 20, BAR_HEIGHT, KFAKE_COLOR);
        text(KAFKA_X + 126, 21, "start", "kfake");
        box(KAFKA_X + 190, 10, 2, BAR_HEIGHT + 4, "#ea580c");
        text(KAFKA_X + 198, 21, "start", "Brooklet's target");
    }

    /** The figure stands clear of the bar and of the target's mark. */
    private void bar(int y, OptionalDouble timesBetter, String color, double target) {
        timesBetter.ifPresent(ratio -> {
            box(Math.min(x(ratio), KAFKA_X), y, Math.abs(x(ratio) - KAFKA_X), BAR_HEIGHT, color);
            text(x(Math.max(ratio, target)) + 6, y + 9, "start", String.format(Locale.ROOT, "%.1f", ratio));
        });
    }

    private static int x(double ratio) {
        return KAFKA_X + (int) Math.round(DECADE_WIDTH * Math.log10(Math.max(LEAST, Math.min(MOST, ratio))));
    }

    private void box(int x, int y, int width, int height, String color) {
        line("<rect x='" + x + "' y='" + y + "' width='" + width + "' height='" + height + "' fill='" + color + "'/>");
    }

    private void text(int x, int y, String anchor, String words) {
        line("<text x='" + x + "' y='" + y + "' text-anchor='" + anchor + "'>"
                + words.replace("&", "&amp;").replace("<", "&lt;") + "</text>");
    }

    private void line(String element) {
        svg.append(element).append('\n');
    }
}
