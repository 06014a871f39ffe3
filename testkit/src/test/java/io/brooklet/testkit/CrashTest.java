package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class CrashTest extends BrokerCase {
    @Test
    void aCrashLeavesTheFilesAsTheyWereAndARestartRecoversThem() throws IOException {
        write("orders", "kept", "torn");
        kafka.crash();
        Path folder = kafka.dataDir().resolve("orders-0");
        assertThat(folder.resolve("brooklet.checkpoint")).doesNotExist();
        try (var segment = FileChannel.open(folder.resolve("00000000000000000000.log"), StandardOpenOption.WRITE)) {
            segment.truncate(segment.size() - 1);
        }

        kafka.restart();

        assertThat(values("orders")).containsExactly("kept");
    }

    @Test
    void thePortRefusesUntilTheRestart() throws IOException {
        String address = kafka.bootstrapServers();
        int port = Integer.parseInt(address.split(":")[1]);
        kafka.crash();

        assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port))
                .isInstanceOf(ConnectException.class);
        assertThatIllegalStateException().isThrownBy(() -> kafka.read("orders")).withMessageContaining("restart");

        kafka.restart();
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        assertThat(kafka.bootstrapServers()).isEqualTo(address);
    }

    @Test
    void clientsThatAreBusyThroughCrashesLoseAndRepeatNothing() {
        var producer = producer();
        var listener = listen("g", "orders");
        kafka.awaitAssigned("g");
        List<String> sent =
                IntStream.range(0, 1_000).mapToObj(Integer::toString).toList();

        for (int i = 0; i < sent.size(); i++) {
            producer.send(new ProducerRecord<>("orders", sent.get(i)));
            if (i % 200 == 100) {
                kafka.awaitRecords("orders", i - 99);
                kafka.crash();
                kafka.restart();
            }
        }

        assertThat(kafka.awaitRecords("orders", sent.size()))
                .extracting(KafkaRecord::value)
                .isEqualTo(sent);
        kafka.awaitCommitted("g");
        assertThat(listener.values()).isEqualTo(sent);
    }

    @Test
    void aTransactionThatWasOpenCanBeCommitted() {
        var producer = openTransaction("t", "orders", "a");
        kafka.crash();
        kafka.restart();

        producer.commitTransaction();

        assertThat(values("orders")).containsExactly("a");
    }
}
