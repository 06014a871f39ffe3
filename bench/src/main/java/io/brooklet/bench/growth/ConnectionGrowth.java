package io.brooklet.bench.growth;

import io.brooklet.bench.rows.Unit;
import io.brooklet.bench.trial.Connections;
import io.brooklet.bench.trial.Counts;
import io.brooklet.bench.trial.Trial;
import io.brooklet.compat.harness.WireClient;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;

/** Measures how the broker scales with the number of open connections, each of which has made one request. */
final class ConnectionGrowth implements Study {
    @Override
    public String title() {
        return "500 and 5,000 connections";
    }

    @Override
    public int usualSize() {
        return 500;
    }

    @Override
    public void measure(Trial trial, int size, ObjDoubleConsumer<Figure> figures) throws Exception {
        long emptyBytes = trial.usage().residentBytes();
        try (var sockets = new Connections(trial.broker())) {
            figures.accept(Figure.linear("connect, and ask once on each", Unit.MILLISECONDS), Timing.onceMs(() -> {
                for (int i = 0; i < size; i++) {
                    ask(sockets.add());
                }
            }));
            figures.accept(Figure.ADDED_MEMORY, (trial.usage().residentBytes() - emptyBytes) / 1e6);
            WireClient one = sockets.all().get(0);
            figures.accept(Figure.flat("a request on one", Unit.MICROSECONDS), Timing.medianUs(() -> ask(one)));
        }
    }

    private static void ask(WireClient wire) {
        var reply = wire.call(new MetadataRequestData().setTopics(List.of()), 1, MetadataResponseData.class);
        Counts.require("brokers", 1, reply.brokers().size());
    }
}
