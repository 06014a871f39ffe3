package io.brooklet.compat.history;

import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** Sends one to eight records to any partitions in each transaction. It leaves its last transaction open. */
record Writer(WorkloadClients clients, Recorder recorder, TransactionRunner transactor, Random random)
        implements Callable<Void> {
    @Override
    public Void call() throws InterruptedException {
        try (transactor) {
            while (transactor.connect()) {
                TransactionEnding ending = recorder.isStopped() ? TransactionEnding.CRASH : transactor.drawFate();
                transactor.transact(drafts(), producer -> {}, ending);
            }
        }
        return null;
    }

    private List<Sends.Draft> drafts() {
        List<TopicPartition> partitions = clients.partitions();
        return Stream.generate(() -> new Sends.Draft(partitions.get(random.nextInt(partitions.size())), History.NONE))
                .limit(1 + random.nextInt(8))
                .toList();
    }
}
