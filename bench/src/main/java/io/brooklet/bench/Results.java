package io.brooklet.bench;

import io.brooklet.bench.rows.Row;
import io.brooklet.bench.trial.Samples;
import io.brooklet.compat.harness.BrokerKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** The figures of every run. */
final class Results {
    private record Cell(String row, BrokerKind broker) {}

    private final Map<Cell, List<Double>> cells = new HashMap<>();

    void add(Row row, BrokerKind broker, double value) {
        cells.computeIfAbsent(new Cell(row.heading().name(), broker), cell -> new ArrayList<>())
                .add(value);
    }

    /** Empty if this broker was not measured. */
    OptionalDouble median(Row row, BrokerKind broker) {
        List<Double> values = cells.get(new Cell(row.heading().name(), broker));
        return values == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(new Samples(
                                values.stream().mapToDouble(Double::doubleValue).toArray())
                        .median());
    }
}
