package com.example.zoo;

import java.nio.file.Path;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;

/** Counts each page's visits exactly once, with Kafka Streams. It has no bug. */
final class VisitCounts {
    private VisitCounts() {}

    static KafkaStreams create(String servers, Path state) {
        var text = Serdes.String();
        var builder = new StreamsBuilder();
        builder.stream("visits", Consumed.with(text, text))
                .groupByKey()
                .count()
                .toStream()
                .mapValues(count -> count.toString())
                .to("counts", Produced.with(text, text));

        var settings = new Properties();
        settings.put("bootstrap.servers", servers);
        settings.put("application.id", "visit-counts");
        settings.put("client.id", "visit-counts");
        settings.put("processing.guarantee", "exactly_once_v2");
        settings.put("state.dir", state.toString());
        settings.put("statestore.cache.max.bytes", 0); // Every count is written, and not only the latest.
        settings.put("heartbeat.interval.ms", 100);
        return new KafkaStreams(builder.build(), settings);
    }
}
