package io.brooklet.bench.cluster;

import io.brooklet.bench.rows.Unit;
import io.brooklet.bench.trial.BrokerUnderTest;
import io.brooklet.bench.trial.Samples;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The cluster benchmark: measures three Kafka nodes and three Brooklet nodes in turn, and then each node's share of the work, as Markdown tables. */
public record ClusterBenchmark(int runs, double scale, PrintStream progress) {
    private static final int RECORDS = 1_000_000;
    private static final double FAILOVER_TARGET = 3;
    private static final double MEMORY_TARGET = 3;
    private static final double THROUGHPUT_TARGET = 1;

    public String run() throws Exception {
        int records = (int) Math.max(1, RECORDS * scale);
        var kafka = new ArrayList<ClusterRound>();
        var brooklet = new ArrayList<ClusterRound>();
        for (int run = 0; run < runs; run++) {
            for (BrokerUnderTest broker : run % 2 == 0
                    ? List.of(BrokerUnderTest.KAFKA, BrokerUnderTest.BROOKLET)
                    : List.of(BrokerUnderTest.BROOKLET, BrokerUnderTest.KAFKA)) {
                ClusterRound round = ClusterRound.measure(broker, records);
                (broker == BrokerUnderTest.KAFKA ? kafka : brooklet).add(round);
                progress.println("cluster, run " + (run + 1) + " of " + runs + ", " + broker + ": " + round);
            }
        }
        var table = new Table(kafka, brooklet);
        return "| three nodes | Kafka | Brooklet | times better | target | met |\n|---|--:|--:|--:|--:|---|\n"
                + table.line(
                        "writes resume after `kill -9` of a leader",
                        ClusterRound::failoverMs,
                        Unit.MILLISECONDS,
                        FAILOVER_TARGET)
                + table.line(
                        "memory of all nodes, after producing",
                        ClusterRound::memoryMegabytes,
                        Unit.MEGABYTES,
                        MEMORY_TARGET)
                + table.line(
                        "produce, a default Java producer",
                        ClusterRound::defaultRate,
                        Unit.MEGABYTES_PER_SECOND,
                        THROUGHPUT_TARGET)
                + table.line(
                        "produce, in batches of 256 KB",
                        ClusterRound::bulkRate,
                        Unit.MEGABYTES_PER_SECOND,
                        THROUGHPUT_TARGET)
                + table.line(
                        "the same, with Kafka syncing too",
                        ClusterRound::syncedRate,
                        Unit.MEGABYTES_PER_SECOND,
                        THROUGHPUT_TARGET)
                + "\n" + shares(records);
    }

    /** Each cell has the least and the most of any node. */
    private String shares(int records) throws Exception {
        var table = new StringBuilder(
                "| nodes | share of the producer's bytes | CPU time | share of the topic on its disk | most threads |\n|--:|--:|--:|--:|--:|\n");
        for (int nodes : List.of(3, 5, 7)) {
            progress.println("cluster, each node's share among " + nodes);
            NodeShares shares = NodeShares.measure(nodes, records);
            table.append(String.format(
                    Locale.ROOT,
                    "| %d | %.1f to %.1f%% | %.1f to %.1f s | %.1f to %.1f%% | %d |%n",
                    nodes,
                    100 * shares.clientBytes().percentile(0),
                    100 * shares.clientBytes().percentile(100),
                    shares.cpuSeconds().percentile(0),
                    shares.cpuSeconds().percentile(100),
                    100 * shares.disk().percentile(0),
                    100 * shares.disk().percentile(100),
                    shares.mostThreads()));
        }
        return table.toString();
    }

    private record Table(List<ClusterRound> kafka, List<ClusterRound> brooklet) {
        String line(String work, ToDoubleFunction<ClusterRound> figure, Unit unit, double target) {
            var theirs = new Samples(kafka.stream().mapToDouble(figure).toArray());
            var ours = new Samples(brooklet.stream().mapToDouble(figure).toArray());
            double ratio = unit.timesBetter(ours.median(), theirs.median());
            return String.format(
                    Locale.ROOT,
                    "| %s | %s | %s | %.2f | %.0f | %s |%n",
                    work,
                    unit.format(theirs),
                    unit.format(ours),
                    ratio,
                    target,
                    ratio >= target ? "yes" : "no");
        }
    }
}
