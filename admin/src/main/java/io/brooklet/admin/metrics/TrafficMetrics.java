package io.brooklet.admin.metrics;

import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.traffic.ListenerStats;
import io.brooklet.broker.traffic.TrafficMonitor;
import java.util.List;

/** The metrics of requests and connections. No label comes from a client. */
record TrafficMetrics(Samples samples) {
    void add(TrafficMonitor traffic, List<Listener> listeners) {
        traffic.apis().forEach((api, tally) -> {
            String title = api.info().title();
            samples.addHistogram(
                    Metric.REQUEST_DURATION_SECONDS, tally.buckets(), (double) tally.totalNanos() / 1e9, title);
            tally.errors()
                    .forEach((code, count) ->
                            samples.add(Metric.REQUEST_ERRORS, count.doubleValue(), title, code.name()));
        });
        for (Listener listener : listeners) {
            ListenerStats tally = traffic.listener(listener.name());
            samples.add(Metric.CONNECTIONS, (double) tally.open(), listener.name());
            samples.add(Metric.CONNECTIONS_ACCEPTED, (double) tally.accepted(), listener.name());
            samples.add(Metric.CONNECTIONS_DROPPED, (double) tally.dropped(), listener.name());
        }
    }
}
