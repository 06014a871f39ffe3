package io.brooklet.admin.metrics;

import io.prometheus.metrics.config.PrometheusProperties;
import io.prometheus.metrics.instrumentation.jvm.JvmBufferPoolMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmRuntimeInfoMetric;
import io.prometheus.metrics.instrumentation.jvm.JvmThreadsMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;

/** The JVM's and the process's metrics. Those that would leave a listener in the JVM, or start its MBean server, are left out. */
final class JvmMetrics {
    private static final PrometheusRegistry REGISTRY = newRegistry();

    private JvmMetrics() {}

    static MetricSnapshots scrape() {
        return REGISTRY.scrape();
    }

    private static PrometheusRegistry newRegistry() {
        // The client's default would read a prometheus.properties that belongs to the application around the broker.
        PrometheusProperties defaults = PrometheusProperties.builder().build();
        var registry = new PrometheusRegistry();
        JvmMemoryMetrics.builder(defaults).register(registry);
        JvmBufferPoolMetrics.builder(defaults).register(registry);
        JvmGarbageCollectorMetrics.builder(defaults).register(registry);
        JvmThreadsMetrics.builder(defaults).register(registry);
        JvmRuntimeInfoMetric.builder(defaults).register(registry);
        ProcessMetrics.builder(defaults).register(registry);
        return registry;
    }
}
