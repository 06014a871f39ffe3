package io.brooklet.harness.journal;

import io.brooklet.broker.request.ConnectionContext;
import io.brooklet.wire.TopicPartition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The partitions that each open connection has fetched from since its client was last given an assignment. */
public final class FetchedPartitions {
    private final Map<ConnectionContext, Fetching> fetching = new HashMap<>();

    private record Fetching(String clientId, Set<TopicPartition> partitions) {}

    /** How many connections of clients with that id have a position in the partition. */
    public synchronized long count(ClientPartition reading) {
        return fetching.values().stream()
                .filter(each ->
                        each.clientId.equals(reading.clientId()) && each.partitions.contains(reading.partition()))
                .count();
    }

    /** It no longer follows the requests. */
    public synchronized FetchedPartitions copy() {
        var copy = new FetchedPartitions();
        fetching.forEach((connection, each) ->
                copy.fetching.put(connection, new Fetching(each.clientId, Set.copyOf(each.partitions))));
        return copy;
    }

    synchronized void onFetch(ConnectionContext connection, ClientPartition reading) {
        if (!fetching.containsKey(connection)) {
            connection.whenClosed(() -> forget(connection));
        }
        fetching.computeIfAbsent(connection, first -> new Fetching(reading.clientId(), new HashSet<>()))
                .partitions
                .add(reading.partition());
    }

    synchronized void onAssignment(String clientId) {
        fetching.values().stream()
                .filter(each -> each.clientId.equals(clientId))
                .forEach(each -> each.partitions.clear());
    }

    private synchronized void forget(ConnectionContext connection) {
        fetching.remove(connection);
    }
}
