package io.brooklet.admin.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.broker.node.BrokerInstance;
import io.brooklet.broker.node.BrokerServer;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Optional;

/** Collects all of the broker's metrics for one Prometheus scrape. */
public final class MetricsScrape {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private MetricsScrape() {}

    /**
     * Every metric, in Prometheus's text format. While the broker is down it has none of logs, topics or groups. Scrapes
     * take turns, since one of a large broker needs megabytes.
     */
    public static synchronized String scrape(AdminOperations operations) throws InterruptedException {
        BrokerInstance instance = operations.instance();
        var samples = new Samples();
        BrokerServer node = instance.node();
        samples.add(Metric.UP, node == null ? 0 : 1);
        if (node != null) {
            new LogMetrics(samples, instance.clock()).addTopics(node.partitions());
            new LogMetrics(samples, instance.clock()).addTier(node.maintenance().uploads());
            new GroupMetrics(samples).addLags(operations);
            Optional.ofNullable(node.cluster().quorum())
                    .ifPresent(quorum -> new ClusterMetrics(samples)
                            .add(quorum, node.cluster().leadership().nodeIds()));
        }
        new LogMetrics(samples, instance.clock()).addDisks(instance.disk(), instance.dataFolders());
        new TrafficMetrics(samples).add(instance.traffic(), instance.listeners());

        var families = new ArrayList<>(samples.families());
        JvmMetrics.scrape().forEach(families::add);
        var text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(families));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(UTF_8);
    }
}
