package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class LifeTest {
    @TempDir
    Path folder;

    @Test
    void manyRunAtOnceAndShareNothing() {
        List<Brooklet> brokers =
                IntStream.range(0, 8).parallel().mapToObj(i -> Brooklet.start()).toList();
        try {
            brokers.forEach(kafka -> kafka.write("orders", null, kafka.bootstrapServers()));

            assertThat(brokers)
                    .allSatisfy(kafka -> assertThat(kafka.read("orders"))
                            .extracting(KafkaRecord::value)
                            .containsExactly(kafka.bootstrapServers()));
        } finally {
            brokers.forEach(Brooklet::close);
        }
    }

    @Test
    void aKeptFolderHasItsRecordsAndItsLeaderEpochAtTheNextStart() throws IOException {
        BrookletBuilder builder = Brooklet.builder().dataDir(folder).topic("orders", 1);
        try (var kafka = builder.start()) {
            kafka.write("orders", null, "gone");
            kafka.reset();
            kafka.write("orders", null, "kept");
            assertThatIllegalStateException()
                    .isThrownBy(builder::start)
                    .withMessageContaining("locked")
                    .withMessageContaining("dataDir(Path)");
        }

        try (var kafka = builder.start()) {
            assertThat(kafka.read("orders")).extracting(KafkaRecord::value).containsExactly("kept");
        }
        assertThat(Files.readString(folder.resolve("brooklet.meta"))).contains("leader.epoch=1");
    }

    @Test
    void aFixedPortIsUsedOrElseNamedAsTaken() throws IOException {
        int port;
        try (var squatter = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = squatter.getLocalPort();
            assertThatIllegalStateException()
                    .isThrownBy(Brooklet.builder().port(port)::start)
                    .withMessageStartingWith("Port " + port + " is in use");
        }

        try (var kafka = Brooklet.builder().port(port).start()) {
            assertThat(kafka.bootstrapServers()).isEqualTo("127.0.0.1:" + port);
        }
    }

    @Test
    void aBadSettingOrTopicIsRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(Brooklet.builder().setting("num.partition", 3)::start)
                .withMessageContaining("did you mean num.partitions");
        assertThatIllegalArgumentException()
                .isThrownBy(Brooklet.builder().setting("num.partitions", "many")::start)
                .withMessageContaining("whole number");
        assertThatIllegalStateException()
                .isThrownBy(Brooklet.builder().topic("orders", 1, Map.of("cleanup.policy", "tidy"))::start)
                .withMessageContaining("'orders'")
                .withMessageContaining("cleanup.policy");
    }

    @Test
    void aClosedBrokerSaysSoAndCanBeClosedAgain() {
        var kafka = Brooklet.start();
        kafka.close();
        kafka.close();

        assertThatIllegalStateException().isThrownBy(kafka::reset).withMessage("The broker is closed.");
    }

    @Test
    void anInterruptedThreadCanStartUseAndCloseABrokerAndStaysInterrupted() {
        Thread.currentThread().interrupt();
        try (var kafka = Brooklet.builder().dataDir(folder).start()) {
            kafka.write("orders", null, "a");
            kafka.restart();
            assertThat(kafka.read("orders")).hasSize(1);
        }

        assertThat(Thread.interrupted()).isTrue();
        assertThat(folder.resolve("orders-0/brooklet.checkpoint")).exists();
    }
}
