import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Commits, aborts and commits a record and an offset, and prints the records that a read_committed consumer finds. It runs
 * from source, on the class path of kafka-clients 0.11. The arguments are the broker's address and the topic, which also
 * names the group and the transactional id.
 */
public class OldTransactionalClient {
    public static void main(String[] args) throws Exception {
        String topic = args[1];
        var partition = new TopicPartition(topic, 0);
        Map<String, Object> settings = Map.of("bootstrap.servers", args[0], "transactional.id", topic);
        try (var producer =
                new KafkaProducer<>(new HashMap<>(settings), new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            for (String value : List.of("first", "aborted", "last")) {
                producer.beginTransaction();
                long offset =
                        producer.send(new ProducerRecord<>(topic, value)).get().offset();
                producer.sendOffsetsToTransaction(Map.of(partition, new OffsetAndMetadata(offset)), topic);
                if (value.equals("aborted")) {
                    producer.abortTransaction();
                } else {
                    producer.commitTransaction();
                }
            }
        }
        settings =
                Map.of("bootstrap.servers", args[0], "isolation.level", "read_committed", "enable.auto.commit", false);
        try (var consumer =
                new KafkaConsumer<>(new HashMap<>(settings), new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            while (consumer.position(partition) < 5) {
                consumer.poll(100).forEach(record -> System.out.println(record.offset() + " " + record.value()));
            }
        }
    }
}
