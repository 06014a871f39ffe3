package io.brooklet.bench.rows;

import io.brooklet.bench.trial.BulkFetch;
import io.brooklet.bench.trial.BulkProduce;
import io.brooklet.bench.trial.IdleMembers;
import io.brooklet.bench.trial.RoundTrips;
import io.brooklet.bench.trial.SecondMemberRebalance;
import io.brooklet.bench.trial.SmallTransactions;
import io.brooklet.bench.trial.TopicsCommand;
import io.brooklet.bench.trial.WideTopic;
import java.util.List;
import java.util.stream.Stream;

/** Every row, in the order in which they run and are printed. */
public final class Rows {
    /** Those from {@code start} to {@code partitions} share a broker, and so do the next seven. */
    private static final List<Row> ALL = Stream.of(
                    List.of(
                            // The first start on an empty data folder. Kafka's format step is not counted.
                            row(
                                    new Heading("start", "exec until Metadata names a broker", Unit.MILLISECONDS, 12),
                                    trial -> trial.startFreshBroker().toNanos() / 1e6),
                            new IdleMemory(),
                            new OneTest()),
                    OneTestInLanguage.all(),
                    List.of(
                            // From CreateTopics until a record in each partition is acknowledged.
                            row(
                                    new Heading(
                                            "partitions",
                                            "create 1,000 partitions and write to each",
                                            Unit.MILLISECONDS,
                                            20),
                                    trial -> WideTopic.fillMs(trial.clients(), "wide", trial.scaled(1000))),
                            new ProduceThroughput(),
                            row(
                                    new Heading("produce-cpu", "broker CPU to take that 1 GB", Unit.SECONDS, 5),
                                    trial -> BulkProduce.in(trial).brokerCpu().toNanos() / 1e9),
                            row(
                                    new Heading("fetch-cpu", "broker CPU to serve that 1 GB", Unit.SECONDS, 5),
                                    trial -> BulkFetch.in(trial).brokerCpu().toNanos() / 1e9),
                            row(
                                    new Heading("latency-p50", "send to receive, median", Unit.MICROSECONDS, 1.25),
                                    trial -> RoundTrips.in(trial).timesUs().median()),
                            row(
                                    new Heading(
                                            "latency-p99", "send to receive, 99th percentile", Unit.MICROSECONDS, 1.6),
                                    trial -> RoundTrips.in(trial).timesUs().percentile(99)),
                            new LoadedMemory(),
                            new RestartTime()),
                    LoadRow.all(),
                    List.of(
                            // One producer waits for each commit.
                            row(
                                    new Heading("transactions", "one-record transactions a second", Unit.PER_SECOND, 3),
                                    trial -> SmallTransactions.in(trial).perSecond()),
                            // With group.protocol=consumer, from its subscribe until it has half the partitions.
                            row(
                                    new Heading(
                                            "second-member",
                                            "a second consumer gets its partitions",
                                            Unit.MILLISECONDS,
                                            5),
                                    trial ->
                                            SecondMemberRebalance.timesMs(trial).median()),
                            new LoadRow(
                                    new Heading(
                                            "idle-members",
                                            "broker CPU for 500 idle members of a consumer group, of one core",
                                            Unit.PERCENT,
                                            1),
                                    /* suitsKfake= */ false,
                                    IdleMembers::percentOfCore),
                            new LoadRow(
                                    new Heading(
                                            "topics-command",
                                            "each broker's command lists the topics",
                                            Unit.MILLISECONDS,
                                            3),
                                    /* suitsKfake= */ false,
                                    trial -> TopicsCommand.timesMs(trial).median()),
                            CompactionTime.tenth(),
                            CompactionTime.full(),
                            EmbeddedStartupRow.firstStart(),
                            EmbeddedStartupRow.cycle(),
                            EmbeddedStartupRow.reset()))
            .<Row>flatMap(List::stream)
            .toList();

    private Rows() {}

    private static Row row(Heading heading, LoadRow.Measure figure) {
        return new LoadRow(heading, /* suitsKfake= */ true, figure);
    }

    public static List<String> names() {
        return ALL.stream().map(row -> row.heading().name()).toList();
    }

    /** The rows with these names in their usual order, or all rows for no names. */
    public static List<Row> named(List<String> names) {
        for (String name : names) {
            if (!names().contains(name)) {
                throw new IllegalArgumentException(
                        "There is no row '" + name + "'. Choose from " + String.join(", ", names()) + ".");
            }
        }
        return ALL.stream()
                .filter(row -> names.isEmpty() || names.contains(row.heading().name()))
                .toList();
    }
}
