package io.brooklet.harness.finding;

import io.brooklet.broker.request.Request;
import io.brooklet.harness.journal.BoundedMap;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Finds a topic whose records each come on a connection of their own. */
final class ShortConnectionDetector {
    private static final int MAX_TOPICS = 100;
    private static final int MAX_CONNECTIONS = 100;
    private static final int ENOUGH = 20;

    /** Connections are told apart by the client's address, so that a closed one is not kept in memory. */
    private final BoundedMap<String, BoundedMap<InetSocketAddress, Use>> byTopic = new BoundedMap<>(MAX_TOPICS);

    /** A connection's first write to the topic. */
    private record Use(
            String clientId,
            TopicPartition partition,
            long offset,
            long producerId,
            boolean isOnlyRecord,
            CompletableFuture<?> closed) {}

    /** A retry says nothing, since the broker may have made the producer reconnect. */
    void onStored(Request request, ProducedBatch batch, long offset, boolean isRetry) {
        BoundedMap<InetSocketAddress, Use> uses =
                byTopic.computeIfAbsent(batch.partition().topic(), () -> new BoundedMap<>(MAX_CONNECTIONS));
        Use before = uses.get(request.connection().remote());
        if (before == null || before.isOnlyRecord) {
            boolean isOnlyRecord = before == null && !isRetry && batch.header().recordCount() == 1;
            uses.put(
                    request.connection().remote(),
                    new Use(
                            request.clientId(),
                            batch.partition(),
                            offset,
                            batch.header().producerId(),
                            isOnlyRecord,
                            request.connection().closed()));
        }
    }

    void addTo(FindingTally result) {
        for (BoundedMap<InetSocketAddress, Use> uses : byTopic.copy().values()) {
            Collection<Use> all = uses.copy().values();
            var producerIds = new HashSet<Long>();
            // One producer has a connection to each broker, and a new one after each restart.
            List<Use> single = all.stream()
                    .filter(use -> use.isOnlyRecord
                            && (use.producerId == RecordBatch.NO_PRODUCER_ID || producerIds.add(use.producerId)))
                    .toList();
            if (single.size() >= ENOUGH / 2 && single.size() * 2 > all.size()) {
                Use first = single.get(0);
                long open = single.stream().filter(use -> !use.closed.isDone()).count();
                String evidence =
                        single.size() + " connections have each sent the topic only one record, the first to offset "
                                + first.offset + (open == 0 ? "." : ", and " + open + " of them are still open.");
                result.add(
                        single.size() >= ENOUGH,
                        Finding.of(FindingKind.CLIENT_PER_RECORD, first.clientId, evidence)
                                .at(first.partition, first.offset));
            }
        }
    }
}
