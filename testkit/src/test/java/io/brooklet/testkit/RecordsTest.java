package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class RecordsTest extends BrokerCase {
    @Test
    void aClientReadsWhatWasWrittenWithoutOne() {
        kafka.write(
                "orders",
                List.of(KafkaRecord.of("k", "v").withHeader("trace", "7").withTimestamp(1_234)));
        var consumer = consumer();
        consumer.assign(List.of(new TopicPartition("orders", 0)));

        ConsumerRecord<String, String> record = eventually()
                .until(() -> consumer.poll(BRIEFLY), records -> !records.isEmpty())
                .iterator()
                .next();

        assertThat(record.key()).isEqualTo("k");
        assertThat(record.value()).isEqualTo("v");
        assertThat(record.timestamp()).isEqualTo(1_234);
        assertThat(record.headers().lastHeader("trace").value()).asString().isEqualTo("7");
    }

    @Test
    void whatAClientWroteIsReadWithoutOne() {
        var sent = new ProducerRecord<String, String>("orders", 0, 1_234L, "k", null);
        sent.headers().add("trace", new byte[] {1}).add("trace", new byte[] {2});
        send(producer("compression.type=zstd"), sent);

        KafkaRecord record = kafka.read("orders").get(0);

        assertThat(record.key()).isEqualTo("k");
        assertThat(record.valueBytes()).isNull();
        assertThat(record.timestamp()).isEqualTo(1_234);
        assertThat(record.headerNames()).containsExactly("trace", "trace");
        assertThat(record.headerBytes("trace")).containsExactly(2);
    }

    @Test
    void aKeyGoesWhereTheJavaProducerPutsIt() {
        kafka.createTopic("wide", 31);
        var producer = producer();
        var random = new Random(1);
        for (int length = 0; length < 40; length++) {
            String key = new String(random.ints(length, 0x20, 0x200).toArray(), 0, length);

            assertThat(kafka.write("wide", key, "v").partition())
                    .isEqualTo(send(producer, new ProducerRecord<>("wide", key, "v"))
                            .partition());
        }
    }

    @Test
    void recordsBelowTheStartAreNotReadThoughTheirBatchIsThere() throws Exception {
        var producer = producer("linger.ms=60000");
        Stream.of("a", "b", "c").forEach(value -> producer.send(new ProducerRecord<>("orders", value)));
        producer.flush();

        admin().deleteRecords(Map.of(new TopicPartition("orders", 0), RecordsToDelete.beforeOffset(2)))
                .all()
                .get();

        assertThat(values("orders")).containsExactly("c");
    }

    @Test
    void ifOneRecordIsRefusedNoneIsWritten() {
        kafka.createTopic("prices", 1, COMPACTED);
        KafkaRecord good = KafkaRecord.of("k", "v");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> kafka.write("prices", List.of(good, KafkaRecord.of(null, "v"))))
                .withMessageContaining("records[1]")
                .withMessageContaining("key");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kafka.write("prices", List.of(good, good.withPartition(1))))
                .withMessageContaining("no partition 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kafka.write("__consumer_offsets", "k", "v"))
                .withMessageContaining("internal");
        assertThat(kafka.read("prices")).isEmpty();
    }

    @Test
    void aTopicThatCannotBeCreatedSaysWhy() {
        assertThatIllegalStateException()
                .isThrownBy(() -> kafka.createTopic("orders", 1))
                .withMessageContaining("already exists");
        assertThatIllegalArgumentException().isThrownBy(() -> kafka.createTopic("a b", 1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kafka.createTopic("t", 1, Map.of("retention.ms", "soon")))
                .withMessageContaining("retention.ms");
    }
}
