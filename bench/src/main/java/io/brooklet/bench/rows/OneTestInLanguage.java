package io.brooklet.bench.rows;

import io.brooklet.bench.trial.Counts;
import io.brooklet.bench.trial.Samples;
import io.brooklet.bench.trial.Trial;
import io.brooklet.compat.harness.Checkout;
import io.brooklet.compat.harness.ToolRun;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * {@link OneTest} with another language's client. The programs are beside the client matrix's drivers, whose packages they use.
 *
 * @param runtime empty for a compiled program
 */
record OneTestInLanguage(String language, String client, List<String> runtime, String program) implements Row {
    private static final int TESTS = 9;

    static List<Row> all() {
        return List.of(
                new OneTestInLanguage("python", "confluent-kafka", List.of("python3"), "one_test.py"),
                new OneTestInLanguage("node", "kafkajs", List.of("node"), "one-test.js"),
                new OneTestInLanguage("go", "franz-go", List.of(), "onetest"));
    }

    @Override
    public Heading heading() {
        return new Heading("one-test-" + language, "the same test with " + client, Unit.MILLISECONDS, 1);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        // The first installation compiles for minutes, so it has no time limit.
        Process install = new ProcessBuilder(
                        Checkout.root()
                                .resolve("compat-tests/src/test/clients/install")
                                .toString(),
                        language)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (install.waitFor() != 0) {
            throw new IllegalStateException(
                    "The clients for " + language + " could not be installed. Leave this row out with --rows.");
        }
        int tests = trial.scaled(TESTS);
        var command = new ArrayList<>(runtime);
        command.add(Checkout.built("compat-tests/target/clients/" + language + "/" + program)
                .toString());
        command.add(trial.broker().address());
        IntStream.range(0, tests).forEach(index -> command.add(language + "-" + index));
        double[] timesMs = ToolRun.of(command)
                .outputOrThrow()
                .lines()
                .mapToDouble(Double::parseDouble)
                .toArray();
        Counts.require("tests", tests, timesMs.length);
        return new Samples(timesMs).median();
    }
}
