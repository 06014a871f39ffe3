package io.brooklet.admin.metrics;

import static java.util.Objects.requireNonNull;

import io.brooklet.harness.control.TestControls;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One scrape's text, and its values by series. A series is written without the prefix, and with ' for a quote. */
record Scrape(String text, Map<String, Double> values) {
    static Scrape of(TestControls host) throws InterruptedException {
        String text = MetricsScrape.scrape(host.operations());
        Map<String, Double> values = text.lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' '))
                                .replaceFirst("^brooklet_", "")
                                .replace('"', '\''),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
        return new Scrape(text, values);
    }

    double get(String series) {
        return requireNonNull(values.get(series), () -> "There is no " + series + " in:\n" + text);
    }

    /** The value for a topic's first partition. */
    double ofLog(String metric, String topic) {
        return get(metric + "{partition='0',topic='" + topic + "'}");
    }

    double ofTopic(String metric, String topic) {
        return get(metric + "{topic='" + topic + "'}");
    }

    double lag(String group, String topic) {
        return get("group_lag{group='" + group + "',partition='0',topic='" + topic + "'}");
    }

    List<String> series(String prefix) {
        return values.keySet().stream()
                .filter(series -> series.startsWith(prefix))
                .toList();
    }
}
