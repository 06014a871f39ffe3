package io.brooklet.bench.growth;

import static java.util.Objects.requireNonNull;

import io.brooklet.bench.trial.BrokerUnderTest;
import io.brooklet.bench.trial.Samples;
import io.brooklet.bench.trial.Trial;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The scaling benchmark: runs every {@link Study} at both sizes, in alternating order, as a Markdown table. */
public record GrowthBenchmark(int runs, double scale, PrintStream progress) {
    static final int FACTOR = 10;

    private static final List<Study> STUDIES =
            List.of(new PartitionGrowth(), new LogGrowth(), new ConnectionGrowth(), new GroupGrowth());

    public String run() throws Exception {
        var table = new StringBuilder(
                "| sizes | work | usual | ten times | grows | bound | met |\n|---|---|--:|--:|--:|--:|---|\n");
        for (Study study : STUDIES) {
            Map<Figure, List<Double>> usual = new LinkedHashMap<>();
            Map<Figure, List<Double>> large = new LinkedHashMap<>();
            // Warms up the client's JIT.
            measure(study, 1, new HashMap<>());
            for (int run = 0; run < runs; run++) {
                for (int factor : run % 2 == 0 ? List.of(1, FACTOR) : List.of(FACTOR, 1)) {
                    measure(study, factor, factor == 1 ? usual : large);
                }
            }
            usual.forEach((figure, values) -> table.append(
                    line(study.title(), figure, Samples.of(values), Samples.of(requireNonNull(large.get(figure))))));
        }
        return table.toString();
    }

    private void measure(Study study, int factor, Map<Figure, List<Double>> figures) throws Exception {
        try (Trial trial = new Trial(BrokerUnderTest.BROOKLET, scale)) {
            study.measure(trial, factor * trial.scaled(study.usualSize()), (figure, value) -> {
                figures.computeIfAbsent(figure, first -> new ArrayList<>()).add(value);
                progress.println(study.title() + ", x" + factor + ", " + figure.title() + ": "
                        + figure.unit().format(value));
            });
        }
    }

    static String line(String sizes, Figure figure, Samples usual, Samples large) {
        double grows = large.median() / usual.median();
        return String.format(
                Locale.ROOT,
                "| %s | %s | %s | %s | %.2f | %.2f | %s |%n",
                sizes,
                figure.title(),
                figure.unit().format(usual),
                figure.unit().format(large),
                grows,
                figure.bound(),
                grows <= figure.bound() ? "yes" : "no");
    }
}
