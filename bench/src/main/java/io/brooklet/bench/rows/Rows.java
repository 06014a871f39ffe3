package io.brooklet.bench.rows;

import java.util.List;
import java.util.stream.Stream;

/** Every row, in the order in which they run and are printed. */
public final class Rows {
    /** The first four share a broker, and so do the next seven. */
    private static final List<Row> ALL = Stream.of(
                    List.of(
                            new StartTime(),
                            new IdleMemory(),
                            new OneTest(),
                            new ManyPartitions(),
                            new ProduceThroughput(),
                            new ProduceCpu(),
                            new FetchCpu(),
                            new MedianLatency(),
                            new TailLatency(),
                            new LoadedMemory(),
                            new RestartTime()),
                    LoadRow.all(),
                    List.of(
                            new TransactionRate(),
                            new SecondMember(),
                            CompactionTime.tenth(),
                            CompactionTime.full(),
                            EmbeddedTime.firstStart(),
                            EmbeddedTime.cycle(),
                            EmbeddedTime.reset()))
            .<Row>flatMap(List::stream)
            .toList();

    private Rows() {}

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
