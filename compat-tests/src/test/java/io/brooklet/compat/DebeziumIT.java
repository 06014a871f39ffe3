package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.ClassPath;
import io.brooklet.compat.pipeline.ConnectWorker;
import io.brooklet.compat.pipeline.Postgres;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Debezium's PostgreSQL connector, in a Connect worker that keeps its own state in Brooklet too. */
@Tag("full")
@Timeout(value = 6, unit = TimeUnit.MINUTES)
class DebeziumIT {
    private static final String TOPIC = "shop.public.orders";
    private static final Pattern CHANGE =
            Pattern.compile(".*\"after\":(?:null|\\{\"id\":\\d+,\"item\":\"(\\w+)\"}).*\"op\":\"(\\w)\".*");

    @Test
    void theSnapshotAndEachChangeArriveOnceAcrossARestartOfTheWorker(@TempDir Path folder) throws Exception {
        BrokerProcess broker = Brokers.shared(BrokerKind.BROOKLET);
        try (var postgres = new Postgres();
                var clients = new Clients(broker.address());
                var worker = new ConnectWorker(
                        new ClassPath("debezium"), folder, broker, Map.of("exactly.once.source.support", "enabled"))) {
            postgres.execute(
                    "create table orders (id int primary key, item text); insert into orders values (1, 'tea')");
            worker.configure("orders", connector(postgres));
            worker.await(
                    () -> assertThat(clients.admin().listTopics().names().get()).contains(TOPIC));
            var consumer = clients.consumer(Map.of("isolation.level", "read_committed"));
            consumer.assign(List.of(new TopicPartition(TOPIC, 0)));
            var changes = new ArrayList<String>();
            IntConsumer awaitChanges = count -> worker.await(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> changes.add(summaryOf(record)));
                assertThat(changes).hasSizeGreaterThanOrEqualTo(count);
            });
            awaitChanges.accept(1);

            postgres.execute("insert into orders values (2, 'cake'); update orders set item = 'coffee' where id = 1");
            awaitChanges.accept(3);
            worker.stop();
            postgres.execute("delete from orders where id = 2");
            worker.startAgain();
            awaitChanges.accept(5);

            assertThat(changes)
                    .containsExactly(
                            "{\"id\":1} r tea",
                            "{\"id\":2} c cake",
                            "{\"id\":1} u coffee",
                            "{\"id\":2} d ",
                            "{\"id\":2} tombstone");
        }
    }

    private static String summaryOf(ConsumerRecord<String, String> record) {
        return record.key() + " "
                + (record.value() == null
                        ? "tombstone"
                        : CHANGE.matcher(record.value()).replaceFirst("$2 $1"));
    }

    private static Map<String, String> connector(Postgres postgres) {
        var settings = new HashMap<>(Map.of(
                "connector.class",
                "io.debezium.connector.postgresql.PostgresConnector",
                "plugin.name",
                "pgoutput",
                "database.hostname",
                BrokerProcess.HOST,
                "database.port",
                Integer.toString(postgres.port()),
                "database.user",
                Postgres.USER,
                "database.dbname",
                "postgres",
                "topic.prefix",
                "shop",
                "topic.creation.default.partitions",
                "1",
                "topic.creation.default.replication.factor",
                "-1",
                "topic.creation.default.cleanup.policy",
                "compact"));
        for (String part : List.of("key", "value")) {
            settings.put(part + ".converter", "org.apache.kafka.connect.json.JsonConverter");
            settings.put(part + ".converter.schemas.enable", "false");
        }
        return settings;
    }
}
