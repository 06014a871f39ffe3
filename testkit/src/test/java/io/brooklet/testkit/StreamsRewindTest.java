package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("full")
class StreamsRewindTest extends BrokerCase {
    @TempDir
    Path state;

    @Override
    BrookletBuilder configure(BrookletBuilder builder) {
        return super.configure(builder).topic("seen", 1);
    }

    @ParameterizedTest
    @CsvSource({"classic, at_least_once", "classic, exactly_once_v2", "streams, exactly_once_v2"})
    void aRunningApplicationGoesOnAfterAReset(String protocol, String guarantee) {
        var streams = application(protocol, guarantee);
        try {
            streams.start();
            write("orders", "tea");
            kafka.awaitRecords("seen", 1);
            kafka.awaitCommitted("shop");

            kafka.reset();
            write("orders", "jam");

            assertThat(kafka.awaitRecords("seen", 1))
                    .extracting(KafkaRecord::value)
                    .containsExactly("jam");
            assertThat(streams.state().isRunningOrRebalancing()).isTrue();
        } finally {
            streams.close(Duration.ofSeconds(10));
        }
    }

    /** It has a repartition topic and a changelog. */
    private KafkaStreams application(String protocol, String guarantee) {
        var text = Serdes.String();
        var builder = new StreamsBuilder();
        builder.stream("orders", Consumed.with(text, text))
                .groupBy((key, value) -> value, Grouped.with(text, text))
                .reduce((first, last) -> last, Materialized.as(Stores.inMemoryKeyValueStore("last")))
                .toStream()
                .to("seen", Produced.with(text, text));
        var settings = new Properties();
        settings.putAll(kafka.clientProperties());
        settings.putAll(Map.of(
                "application.id",
                "shop",
                "state.dir",
                state.toString(),
                "group.protocol",
                protocol,
                "processing.guarantee",
                guarantee,
                "commit.interval.ms",
                100));
        return new KafkaStreams(builder.build(), settings);
    }
}
