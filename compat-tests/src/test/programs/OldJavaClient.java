import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Sends a record with each codec, reads the topic in a group, commits, and prints what it saw. It runs from source, on the
 * class path of an old kafka-clients. The arguments are the broker's address, the topic, and how many records to read.
 */
public class OldJavaClient {
    public static void main(String[] args) throws Exception {
        String topic = args[1];
        for (String codec : List.of("none", "gzip", "snappy", "lz4")) {
            Map<String, Object> settings = Map.of("bootstrap.servers", args[0], "compression.type", codec);
            try (var producer =
                    new KafkaProducer<>(new HashMap<>(settings), new StringSerializer(), new StringSerializer())) {
                producer.send(new ProducerRecord<>(topic, "key", codec)).get();
            }
        }
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                args[0],
                "group.id",
                topic,
                "auto.offset.reset",
                "earliest",
                "enable.auto.commit",
                false,
                "fetch.max.wait.ms",
                50);
        try (var consumer =
                new KafkaConsumer<>(new HashMap<>(settings), new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            for (int left = Integer.parseInt(args[2]); left > 0; ) {
                for (var record : consumer.poll(100)) {
                    System.out.println(record.offset() + " " + record.value());
                    left--;
                }
            }
            consumer.commitSync();
            System.out.println("committed "
                    + consumer.committed(new TopicPartition(topic, 0)).offset());
        }
    }
}
