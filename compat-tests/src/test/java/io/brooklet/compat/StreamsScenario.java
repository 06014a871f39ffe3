package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.KeyHistories;
import io.brooklet.compat.fixture.ShopModel;
import io.brooklet.compat.fixture.ShopProcess;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;

/** The base of the scenarios that run {@code ShopApplication}. Each test has new topics, and a model of their content. */
abstract class StreamsScenario extends OwnBrokerScenario {
    private static final long SEED = Long.getLong("seed", 1);

    String id;
    ShopModel model;

    /** How the application takes part in its group. Override it to run the same tests on another protocol. */
    Map<String, String> groupSettings() {
        // A killed member keeps its tasks until its session ends.
        return Map.of("group.protocol", "classic", "session.timeout.ms", "6000", "heartbeat.interval.ms", "500");
    }

    @Override
    Map<String, String> settings(int port) {
        Map<String, String> all = new HashMap<>(CleaningScenario.SHORT_INTERVALS);
        all.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "200");
        return all;
    }

    /** The global table holds outdated prices, then the model's, and then some that were aborted. */
    @BeforeEach
    final void openShop() throws Exception {
        id = unique("shop");
        model = new ShopModel(id, SEED);
        for (String name : List.of("orders", "payments", "customers", "totals", "paid", "regions")) {
            topics.create(topic(name), ShopModel.PARTITIONS, Map.of());
        }
        topics.create(topic("prices"), ShopModel.PARTITIONS, Map.of("cleanup.policy", "compact"));
        try (var producer = clients.producer(Map.of("transactional.id", topic("prices")))) {
            producer.initTransactions();
            producer.beginTransaction();
            send(producer, model.prices(7));
            send(producer, model.prices(0));
            producer.commitTransaction();
            producer.beginTransaction();
            send(producer, model.prices(1000));
            producer.abortTransaction();
        }
    }

    final String topic(String name) {
        return id + "-" + name;
    }

    final ShopProcess startApplication(Map<String, String> settings) throws IOException {
        Map<String, String> all = new HashMap<>(groupSettings());
        all.put("application.id", id);
        all.put("bootstrap.servers", broker.address());
        all.put("processing.guarantee", "exactly_once_v2");
        // With no cache every update is written, so one that is lost or repeated shows.
        all.put("statestore.cache.max.bytes", "0");
        all.putAll(settings);
        return new ShopProcess(all);
    }

    final void send(List<ProducerRecord<String, String>> records) throws Exception {
        try (var producer = clients.producer(Map.of())) {
            send(producer, records);
        }
    }

    private static void send(KafkaProducer<String, String> producer, List<ProducerRecord<String, String>> records)
            throws Exception {
        for (var acknowledgement : records.stream().map(producer::send).toList()) {
            acknowledgement.get();
        }
    }

    final Map<String, List<String>> committed(String name) {
        return KeyHistories.of(clients, topic(name), READ_COMMITTED);
    }

    /** Waits until this total is in the log, committed or not. */
    final void awaitWritten(ShopProcess application, String customer, String total) {
        try (var totals = new KeyHistories(clients, topic("totals"), READ_UNCOMMITTED)) {
            application.await(() -> assertThat(totals.readToEnd().get(customer)).contains(total));
        }
    }

    /** Waits until as many results are committed as the model has, whether or not they are the right ones. */
    final void awaitResults(ShopProcess application) {
        awaitCommitted(application, "totals", KeyHistories.size(model.totals()));
        awaitCommitted(application, "paid", KeyHistories.size(model.paid()));
        awaitCommitted(
                application,
                "regions",
                model.changesOfRegion().values().stream().reduce(0, Integer::sum));
    }

    private void awaitCommitted(ShopProcess application, String name, int count) {
        try (var results = new KeyHistories(clients, topic(name), READ_COMMITTED)) {
            application.await(() -> assertThat(KeyHistories.size(results.readToEnd()))
                    .as("committed records in %s", name)
                    .isGreaterThanOrEqualTo(count));
        }
    }

    /** Lets the application finish and stops it, so that no duplicate can come after the comparison. */
    final void assertEveryResultIsCommittedOnce(ShopProcess application) throws InterruptedException {
        awaitResults(application);
        application.stop();
        List.of("totals", "paid", "regions").forEach(this::awaitNoOpenTransaction);

        assertThat(committed("totals")).containsExactlyInAnyOrderEntriesOf(model.totals());
        assertThat(committed("paid")).containsExactlyInAnyOrderEntriesOf(model.paid());
        assertThat(committed("regions"))
                .containsOnlyKeys(model.changesOfRegion().keySet())
                .allSatisfy((region, counts) -> assertThat(counts)
                        .as(region)
                        .hasSize(model.changesOfRegion().get(region))
                        .endsWith(Integer.toString(model.residentsOf(region))));
    }

    private void awaitNoOpenTransaction(String name) {
        try (var stable = new KeyHistories(clients, topic(name), READ_COMMITTED);
                var all = new KeyHistories(clients, topic(name), READ_UNCOMMITTED)) {
            eventually().untilAsserted(() -> assertThat(stable.endOffsets()).isEqualTo(all.endOffsets()));
        }
    }
}
