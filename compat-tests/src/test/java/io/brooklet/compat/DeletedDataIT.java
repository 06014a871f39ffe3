package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.WireClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are deleted under a running broker, whose open handles would go on taking writes. */
@OneNode
@Tag("full")
class DeletedDataIT {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theBrokerStopsWithAMessageAndStartsAgainEmpty(boolean keepsTheFolderItself) throws Exception {
        try (BrokerProcess broker = Brokers.start(BrokerKind.BROOKLET, FreePorts.next(), Map.of())) {
            try (WireClient wire = broker.connect()) {
                new RawPartition(wire, new RawTopics(wire).create("orders", 1, Map.of()), 0).append(Batches.of("a"));
            }

            deleteTree(broker.dataFolder(), keepsTheFolderItself);

            eventually().until(() -> !broker.handle().isAlive());
            assertThat(broker.stop()).isOne();
            assertThat(broker.output()).contains("The data directory " + broker.dataFolder() + " was deleted");
            broker.start();
            try (WireClient wire = broker.connect()) {
                assertThat(new RawPartition(wire, new RawTopics(wire).create("orders", 1, Map.of()), 0)
                                .append(Batches.of("b")))
                        .isZero();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"metadata", "__consumer_offsets-0"})
    void theBrokerStopsWhenALogOfItsOwnStateIsDeleted(String log) throws Exception {
        try (BrokerProcess broker = Brokers.start(BrokerKind.BROOKLET, FreePorts.next(), Map.of())) {
            try (WireClient wire = broker.connect();
                    Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
                new RawTopics(wire).create("orders", 1, Map.of());
                admin.alterConsumerGroupOffsets(
                                "billing", Map.of(new TopicPartition("orders", 0), new OffsetAndMetadata(0)))
                        .all()
                        .get();
            }

            deleteTree(broker.dataFolder().resolve(log), false);

            eventually().until(() -> !broker.handle().isAlive());
            assertThat(broker.stop()).isOne();
            assertThat(broker.output()).contains(broker.dataFolder().resolve(log) + " was deleted");
        }
    }

    @Test
    void aPartitionWhoseFolderIsDeletedGoesOfflineAndOthersServe() throws Exception {
        try (BrokerProcess broker = Brokers.start(BrokerKind.BROOKLET, FreePorts.next(), Map.of());
                WireClient wire = broker.connect()) {
            var partition = new RawPartition(wire, new RawTopics(wire).create("orders", 2, Map.of()), 0);
            partition.append(Batches.of("a"));

            deleteTree(broker.dataFolder().resolve("orders-0"), false);

            eventually()
                    .untilAsserted(() ->
                            assertError(partition.produce(Batches.of("b")).errorCode(), Errors.KAFKA_STORAGE_ERROR));
            assertThat(partition.sibling(1).append(Batches.of("c"))).isZero();
        }
    }

    private static void deleteTree(Path folder, boolean keepsTheFolderItself) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.skip(keepsTheFolderItself ? 1 : 0)
                    .sorted(Comparator.reverseOrder())
                    .toList()) {
                Files.deleteIfExists(path);
            }
        }
    }
}
