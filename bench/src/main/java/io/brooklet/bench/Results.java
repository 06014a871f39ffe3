package io.brooklet.bench;

import io.brooklet.bench.rows.Row;
import io.brooklet.bench.trial.BrokerUnderTest;
import io.brooklet.bench.trial.Samples;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** The measurements of every run, by row and broker. */
final class Results {
    private record Cell(String row, BrokerUnderTest broker) {}

    private final Map<Cell, List<Double>> cells = new HashMap<>();

    void add(Row row, BrokerUnderTest broker, double value) {
        cells.computeIfAbsent(new Cell(row.heading().name(), broker), cell -> new ArrayList<>())
                .add(value);
    }

    /** Empty if this broker was not measured. */
    Optional<Samples> of(Row row, BrokerUnderTest broker) {
        return Optional.ofNullable(cells.get(new Cell(row.heading().name(), broker)))
                .map(Samples::of);
    }

    /** How many times better than Kafka's this broker's median is. CPU time comes in ticks, so a tiny run can have none. */
    OptionalDouble timesBetter(Row row, BrokerUnderTest broker) {
        double kafka = of(row, BrokerUnderTest.KAFKA).map(Samples::median).orElse(0.0);
        double other = of(row, broker).map(Samples::median).orElse(0.0);
        return kafka > 0 && other > 0
                ? OptionalDouble.of(row.heading().unit().timesBetter(other, kafka))
                : OptionalDouble.empty();
    }
}
