import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.GlobalKTable;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.JoinWindows;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.StreamJoined;
import org.apache.kafka.streams.processor.StateRestoreListener;

/**
 * A Kafka Streams application that totals each customer's orders, matches orders with payments, and counts the customers
 * of each region. It runs from source, on the class path of Streams. Its topics' names begin with the application's id.
 *
 * <p>The arguments are a folder of pauses, and then settings as {@code name=value}. After it has written a total, it
 * stands still for as long as the folder has a file named {@code customer=total}. That holds its transaction open.
 */
public class ShopApplication {
    private static final JoinWindows TIME_TO_PAY =
            JoinWindows.ofTimeDifferenceAndGrace(Duration.ofMinutes(2), Duration.ofHours(1));

    private final StreamsBuilder builder = new StreamsBuilder();
    private final String id;
    private final Path pauses;

    private ShopApplication(String id, Path pauses) {
        this.id = id;
        this.pauses = pauses;
        KStream<String, String> orders = builder.stream(id + "-orders");
        totalByCustomer(orders);
        matchWithPayments(orders);
        countByRegion();
    }

    public static void main(String[] args) {
        Properties settings = new Properties();
        settings.put("default.key.serde", Serdes.StringSerde.class);
        settings.put("default.value.serde", Serdes.StringSerde.class);
        for (int i = 1; i < args.length; i++) {
            String[] setting = args[i].split("=", 2);
            settings.put(setting[0], setting[1]);
        }
        var shop = new ShopApplication(settings.getProperty("application.id"), Path.of(args[0]));
        var streams = new KafkaStreams(shop.builder.build(), settings);
        streams.setGlobalStateRestoreListener(new RestoreReport());
        streams.setStateListener((state, before) -> {
            if (state == KafkaStreams.State.ERROR) {
                Runtime.getRuntime().halt(1);
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread(streams::close));
        streams.start();
    }

    /** An order is {@code customer,product,quantity}, and a total is {@code orders,cents}. */
    private void totalByCustomer(KStream<String, String> orders) {
        GlobalKTable<String, String> prices = builder.globalTable(id + "-prices", Materialized.as("prices"));
        KStream<String, String> totals = orders.join(
                        prices,
                        (key, order) -> field(order, 1),
                        (order, price) -> field(order, 0) + "," + number(order, 2) * Long.parseLong(price))
                .groupBy((key, charge) -> field(charge, 0), Grouped.as("charges"))
                .aggregate(
                        () -> "0,0",
                        (customer, charge, total) ->
                                (number(total, 0) + 1) + "," + (number(total, 1) + number(charge, 1)),
                        Materialized.as("totals"))
                .toStream();
        totals.to(id + "-totals");
        totals.foreach(this::pauseIfAsked);
    }

    private void matchWithPayments(KStream<String, String> orders) {
        orders.join(
                        builder.<String, String>stream(id + "-payments"),
                        (order, payment) -> order + "," + payment,
                        TIME_TO_PAY,
                        StreamJoined.as("unpaid"))
                .to(id + "-paid");
    }

    private void countByRegion() {
        builder.<String, String>table(id + "-customers", Materialized.as("customers"))
                .groupBy((customer, region) -> KeyValue.pair(region, customer), Grouped.as("residents"))
                .count(Materialized.as("regions"))
                .toStream()
                .mapValues(count -> Long.toString(count))
                .to(id + "-regions");
    }

    private void pauseIfAsked(String customer, String total) {
        while (Files.exists(pauses.resolve(customer + "=" + total))) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }

    private static String field(String text, int index) {
        return text.split(",")[index];
    }

    private static long number(String text, int index) {
        return Long.parseLong(field(text, index));
    }

    /** Prints {@code restored store count} for each partition of each store. */
    private static final class RestoreReport implements StateRestoreListener {
        @Override
        public void onRestoreStart(TopicPartition partition, String store, long startOffset, long endOffset) {}

        @Override
        public void onBatchRestored(TopicPartition partition, String store, long endOffset, long count) {}

        @Override
        public void onRestoreEnd(TopicPartition partition, String store, long count) {
            System.out.println("restored " + store + " " + count);
        }
    }
}
