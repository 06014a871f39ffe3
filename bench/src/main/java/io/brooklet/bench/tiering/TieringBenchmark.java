package io.brooklet.bench.tiering;

import io.brooklet.bench.rows.Unit;
import io.brooklet.bench.trial.Samples;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The tiered storage benchmark: produces with a small local retention to an S3 server, and replays it all. */
public record TieringBenchmark(int runs, double scale, PrintStream progress) {

    private static final int RECORDS = 2_000_000;
    private static final double PRODUCE_TARGET = 0.85;
    private static final double REPLAY_TARGET = 0.5;

    public String run() throws Exception {
        int records = (int) Math.max(1, RECORDS * scale);
        var rounds = new ArrayList<TieringRound>();
        for (int run = 0; run < runs; run++) {
            rounds.add(TieringRound.measure(records, scale, /* tieredFirst= */ run % 2 == 1));
            progress.println("tiering, run " + (run + 1) + " of " + runs + ": " + rounds.get(run));
        }
        Samples untiered = samples(rounds, TieringRound::untieredProduce);
        Samples download = samples(rounds, TieringRound::download);
        return "| work | rate | against | ratio | target | met |\n|---|--:|--:|--:|--:|---|\n"
                + line("produce, against an untiered topic", samples(rounds, TieringRound::tieredProduce), untiered, 0)
                + line(
                        "the same, less the store's CPU time",
                        samples(rounds, TieringRound::tieredProduceAlone),
                        untiered,
                        PRODUCE_TARGET)
                + line(
                        "replay on a raw socket, against the store's download",
                        samples(rounds, TieringRound::rawReplay),
                        download,
                        REPLAY_TARGET)
                + line("replay with the Java consumer", samples(rounds, TieringRound::consumerReplay), download, 0);
    }

    private static Samples samples(List<TieringRound> rounds, ToDoubleFunction<TieringRound> figure) {
        return new Samples(rounds.stream().mapToDouble(figure).toArray());
    }

    /** A target of 0 is none. */
    private static String line(String work, Samples rate, Samples against, double target) {
        double ratio = rate.median() / against.median();
        String verdict =
                target == 0 ? " |" : String.format(Locale.ROOT, "%.2f | %s", target, ratio >= target ? "yes" : "no");
        return String.format(
                Locale.ROOT,
                "| %s | %s | %s | %.2f | %s |%n",
                work,
                Unit.MEGABYTES_PER_SECOND.format(rate),
                Unit.MEGABYTES_PER_SECOND.format(against),
                ratio,
                verdict);
    }
}
