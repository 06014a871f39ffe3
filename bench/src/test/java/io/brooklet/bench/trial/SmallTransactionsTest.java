package io.brooklet.bench.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class SmallTransactionsTest {
    @Test
    void theRateIsTheCountOverTheTime() {
        assertThat(new SmallTransactions(300, Duration.ofMillis(1500)).perSecond())
                .isEqualTo(200);
    }

    @Test
    void onlyEveryRecordOnceAndInOrderPassesTheCheck() {
        SmallTransactions.requireEach(returning(0, 1, 2), 3);

        assertThatThrownBy(() -> SmallTransactions.requireEach(returning(0, 1), 3))
                .hasMessageContaining("counted 2");
        assertThatThrownBy(() -> SmallTransactions.requireEach(returning(0, 1, 1), 3))
                .hasMessageContaining("Offset 2");
    }

    private static Consumer<byte[], byte[]> returning(int... numbers) {
        var partition = new TopicPartition(SmallTransactions.TOPIC, 0);
        var consumer = new MockConsumer<byte[], byte[]>("earliest");
        consumer.assign(List.of(partition));
        consumer.updateBeginningOffsets(Map.of(partition, 0L));
        for (int offset = 0; offset < numbers.length; offset++) {
            consumer.addRecord(
                    new ConsumerRecord<>(partition.topic(), 0, offset, null, SmallTransactions.value(numbers[offset])));
        }
        return consumer;
    }
}
