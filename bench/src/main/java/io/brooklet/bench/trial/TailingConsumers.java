package io.brooklet.bench.trial;

import io.brooklet.compat.harness.WireClient;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** A fan-out workload: 100 connections long-poll one partition. The next record is sent when all have the last. */
public final class TailingConsumers implements WorkerThreads.Step {
    private static final int CONSUMERS = 100;
    private static final int MAX_WAIT_MS = 10_000;

    private final TopicPartition partition;
    private final WireClient producer;
    private final List<WireClient> consumers;
    private final MemoryRecords batch = RawProduce.oneSmallRecord();
    private long offset;

    private TailingConsumers(TopicPartition partition, Connections sockets) {
        this.partition = partition;
        producer = sockets.add();
        consumers = Stream.generate(sockets::add).limit(CONSUMERS).toList();
    }

    public static double deliveriesPerSecond(Trial trial) throws Exception {
        trial.startFreshBroker();
        TopicPartition partition = trial.clients().createTopic("tailed", 1).get(0);
        try (var sockets = new Connections(trial.broker());
                var workers = new WorkerThreads(List.of(new TailingConsumers(partition, sockets)))) {
            double rate = workers.steadyRate(trial);
            workers.finish();
            return rate;
        }
    }

    @Override
    public long take() {
        FetchRequestData fetch = Requests.fetch(partition, offset, MAX_WAIT_MS);
        consumers.forEach(consumer -> consumer.send(fetch, Requests.FETCH_VERSION));
        Requests.append(producer, partition, batch);
        for (WireClient consumer : consumers) {
            if (!Requests.holds(consumer.receive(FetchResponseData.class), offset)) {
                throw new IllegalStateException("A consumer did not get offset " + offset + ".");
            }
        }
        offset++;
        return CONSUMERS;
    }
}
