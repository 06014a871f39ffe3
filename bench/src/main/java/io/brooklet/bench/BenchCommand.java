package io.brooklet.bench;

import io.brooklet.bench.rows.Rows;
import io.brooklet.compat.harness.BrokerKind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line. */
@Command(
        name = "bench",
        sortOptions = false,
        description = "Measures Brooklet beside Apache Kafka and prints a Markdown table.")
public final class BenchCommand implements Callable<Integer> {
    @Option(names = "--runs", paramLabel = "N", description = "Runs to take the median of. Default: 3.")
    int runs = 3;

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            description = "Multiplies the amount of work. The targets are for the default, 1.")
    double scale = 1;

    @Option(
            names = "--rows",
            paramLabel = "NAMES",
            split = ",",
            completionCandidates = RowNames.class,
            description = "Some of: ${COMPLETION-CANDIDATES}. Default: all.")
    List<String> rows = new ArrayList<>();

    @Option(
            names = "--brokers",
            paramLabel = "NAMES",
            description = "kafka, brooklet, or both with a comma. Default: both.")
    String brokers = "kafka,brooklet";

    @Option(names = "--no-warm-up", description = "Leaves out the small unmeasured run that comes first.")
    boolean noWarmUp;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new BenchCommand()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Plan plan;
        try {
            plan = new Plan(Rows.named(rows), BrokerKind.parseList(brokers), runs, scale);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            return CommandLine.ExitCode.USAGE;
        }
        Benchmark benchmark = new Benchmark(plan, System.err);
        if (!noWarmUp) {
            benchmark.warmUp();
        }
        System.out.print(MarkdownTable.of(plan.rows(), benchmark.run()));
        System.out.printf(
                Locale.ROOT,
                "%nRuns: %d. Scale: %s. Cores: %d. %s %s, Java %s.%n",
                runs,
                scale,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                System.getProperty("java.version"));
        return CommandLine.ExitCode.OK;
    }

    /** Lists the rows in the help text. */
    static final class RowNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Rows.names().iterator();
        }
    }
}
