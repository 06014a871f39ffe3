package io.brooklet.server.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.server.node.Host;
import io.brooklet.server.node.Node;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Optional;

/** A scrape. */
public final class Metrics {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private Metrics() {}

    /**
     * Every metric, in Prometheus's text format. While the broker is down it has none of logs, topics or groups. Scrapes
     * take turns, since one of a large broker needs megabytes.
     */
    public static synchronized String scrape(Host host) throws InterruptedException {
        var samples = new Samples();
        Node node = host.node();
        samples.add(Metric.UP, node == null ? 0 : 1);
        if (node != null) {
            new LogMetrics(samples, host.clock()).addTopics(node.partitions());
            new LogMetrics(samples, host.clock()).addTier(node.upkeep().uploads());
            new GroupMetrics(samples).addLags(node);
            Optional.ofNullable(node.quorum()).ifPresent(new ClusterMetrics(samples)::add);
        }
        new LogMetrics(samples, host.clock()).addDisks(host.disk(), host.dataFolders());
        new TrafficMetrics(samples).add(host.traffic(), host.listeners());

        var families = new ArrayList<>(samples.families());
        Jvm.scrape().forEach(families::add);
        var text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(families));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(UTF_8);
    }
}
