package io.brooklet.admin.metrics;

import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Exemplars;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** The values of one scrape, gathered into the Prometheus client's model. */
final class Samples {
    private static final long NO_CREATION_TIME = 0;

    private final Map<Metric, List<CounterDataPointSnapshot>> counters = new EnumMap<>(Metric.class);
    private final Map<Metric, List<GaugeDataPointSnapshot>> gauges = new EnumMap<>(Metric.class);
    private final Map<Metric, List<HistogramDataPointSnapshot>> histograms = new EnumMap<>(Metric.class);

    /** Adds a counter's or a gauge's series. The labels' values are in the order of {@link Metric.Per}. */
    void add(Metric metric, double value, String... labelValues) {
        Labels labels = Labels.of(metric.per.labels, List.of(labelValues));
        if (metric.type == Metric.Type.COUNTER) {
            seriesOf(metric, counters).add(new CounterDataPointSnapshot(value, labels, null, NO_CREATION_TIME));
        } else {
            seriesOf(metric, gauges).add(new GaugeDataPointSnapshot(value, labels, null));
        }
    }

    /** {@code buckets} has each one's own count, by its upper bound. */
    void addHistogram(Metric metric, SortedMap<Double, Long> buckets, double sum, String... labelValues) {
        seriesOf(metric, histograms)
                .add(new HistogramDataPointSnapshot(
                        ClassicHistogramBuckets.of(List.copyOf(buckets.keySet()), List.copyOf(buckets.values())),
                        sum,
                        Labels.of(metric.per.labels, List.of(labelValues)),
                        Exemplars.EMPTY,
                        NO_CREATION_TIME));
    }

    List<MetricSnapshot> families() {
        var families = new ArrayList<MetricSnapshot>();
        counters.forEach((metric, series) -> families.add(new CounterSnapshot(metadataOf(metric), series)));
        gauges.forEach((metric, series) -> families.add(new GaugeSnapshot(metadataOf(metric), series)));
        histograms.forEach((metric, series) -> families.add(new HistogramSnapshot(metadataOf(metric), series)));
        return families;
    }

    private static <T> List<T> seriesOf(Metric metric, Map<Metric, List<T>> families) {
        return families.computeIfAbsent(metric, first -> new ArrayList<>());
    }

    private static MetricMetadata metadataOf(Metric metric) {
        return new MetricMetadata(metric.stem(), metric.help);
    }
}
