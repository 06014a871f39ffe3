package io.brooklet.compat;

import static io.brooklet.compat.fixture.ShopModel.CUSTOMERS;
import static io.brooklet.compat.fixture.ShopModel.PARTITIONS;
import static io.brooklet.compat.fixture.ShopModel.PRODUCTS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.KeyHistories;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.ShopProcess;
import io.brooklet.compat.harness.BrokerKind;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** An aggregation, a windowed join, a table with tombstones and a global table, on RocksDB and exactly once. */
@Tag("full")
@Timeout(value = 6, unit = MINUTES)
@SpreadLeaders
class KafkaStreamsIT extends StreamsScenario {
    private static final String CUSTOMER = "customer-0";

    /** Every commit marker starts a segment, so all that is committed can be compacted or purged. */
    private static final Map<String, String> EAGER_CLEANING = Map.of(
            "topic.segment.ms", "1", "topic.min.cleanable.dirty.ratio", "0", "repartition.purge.interval.ms", "0");

    @Test
    void aKilledApplicationWithoutItsStateFolderRestoresFromTheCompactedChangelogs() throws Exception {
        int ordersSinceCompaction = 400;
        String interrupted;
        try (var first = startApplication(EAGER_CLEANING)) {
            send(model.trade(2000));
            awaitResults(first);
            awaitOneRecordForEachKey(first);
            assertThat(first.stateFolder()).isDirectoryRecursivelyContaining("glob:**/rocksdb/totals/CURRENT");

            var more = model.trade(ordersSinceCompaction);
            interrupted = last(model.totals().get(CUSTOMER));
            first.pauseAt(CUSTOMER, interrupted);
            send(more);
            awaitWritten(first, CUSTOMER, interrupted);
        }
        assertThat(committed("totals").get(CUSTOMER)).doesNotContain(interrupted);

        // The folder held the transactional id too, so nobody fences the open transaction. It has to time out.
        try (var second = startApplication(EAGER_CLEANING)) {
            send(model.trade(1000));
            assertEveryResultIsCommittedOnce(second);

            assertThat(second.restored("totals")).isBetween((long) CUSTOMERS, (long) CUSTOMERS + ordersSinceCompaction);
            assertThat(second.restored("prices")).isGreaterThanOrEqualTo(PRODUCTS);
        }
        assertThat(KeyHistories.of(clients, topic("totals"), READ_UNCOMMITTED).get(CUSTOMER))
                .as("the total that was aborted, and written again")
                .filteredOn(interrupted::equals)
                .hasSizeGreaterThan(1);
        var repartition = new RawPartition(wire, topics.await(topic("charges-repartition"), PARTITIONS), 0);
        assertThat(repartition.startOffset()).as("records purged").isPositive();
    }

    @Test
    void killingTheBrokerInsideATransactionAndThenUnderLoadLosesAndRepeatsNoResult() throws Exception {
        var input = model.trade(12_000);
        List<String> totals = model.totals().get(CUSTOMER);
        String early = totals.get(totals.size() / 5);

        // The timeout lets the open transaction outlast a start of Kafka.
        try (var application = startApplication(Map.of("transaction.timeout.ms", "60000"))) {
            application.pauseAt(CUSTOMER, early);
            // However quick the application is, it cannot finish before the second kill.
            application.pauseAt(CUSTOMER, last(totals));
            send(input);

            awaitWritten(application, CUSTOMER, early);
            broker.kill();
            startAgain();
            assertThat(committed("totals").getOrDefault(CUSTOMER, List.of())).doesNotContain(early);
            application.resumeFrom(CUSTOMER, early);

            awaitWritten(application, CUSTOMER, totals.get(totals.size() * 2 / 5));
            // This kill may land inside a commit, where Kafka is no reference: see UnfinishedTransactionsIT.
            if (kind == BrokerKind.BROOKLET) {
                broker.kill();
                startAgain();
            }
            application.resumeFrom(CUSTOMER, last(totals));

            assertEveryResultIsCommittedOnce(application);
        }
    }

    /** Of a customer who has left, only the tombstone remains. */
    private void awaitOneRecordForEachKey(ShopProcess application) {
        Map<String, List<String>> totals = new TreeMap<>();
        model.totals().forEach((customer, running) -> totals.put(customer, List.of(last(running))));
        application.await(() -> assertThat(committed("totals-changelog")).isEqualTo(totals));

        Map<String, List<String>> customers = new TreeMap<>();
        model.regionOfCustomer()
                .forEach((customer, region) -> customers.put(customer, Collections.singletonList(region)));
        assertThat(model.regionOfCustomer()).containsValue(null);
        application.await(() -> assertThat(committed("customers-changelog")).isEqualTo(customers));
    }

    private static String last(List<String> values) {
        return values.get(values.size() - 1);
    }
}
