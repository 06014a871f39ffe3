package io.brooklet.harness.journal;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.ListOffsetsRequest;
import io.brooklet.wire.api.ListOffsetsResponse;
import io.brooklet.wire.api.OffsetFetchResponse;
import io.brooklet.wire.api.ShareFetchRequest;
import io.brooklet.wire.api.ShareFetchResponse;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Infers from requests where each consumer started to read, so that the failure report can name one that began at the
 * latest offset.
 */
public final class ConsumerStartOffsets {
    private static final int MAX_READINGS = 20_000;
    private static final long LATEST = -1;

    private final BoundedMap<ClientPartition, Start> starts = new BoundedMap<>(MAX_READINGS);
    private final BoundedMap<String, Boolean> servedShareGroups = new BoundedMap<>(MAX_READINGS);

    /** How far a client has got in choosing where to begin. */
    private sealed interface Start {}

    private record Undecided() implements Start {}

    private record AtLatest(long offset) implements Start {}

    private record BeganAtTheEnd(long offset) implements Start {}

    private record BeganElsewhere() implements Start {}

    /** The clients that had no committed offset and began at the end of a partition, each with the offset there. */
    public synchronized Map<ClientPartition, Long> lateStarts() {
        var offsets = new LinkedHashMap<ClientPartition, Long>();
        starts.copy().forEach((reading, start) -> {
            if (start instanceof BeganAtTheEnd began) {
                offsets.put(reading, began.offset);
            }
        });
        return offsets;
    }

    /** Whether a member of the share group has been given a record. */
    public synchronized boolean wasServed(String shareGroupId) {
        return servedShareGroups.get(shareGroupId) != null;
    }

    synchronized void onReply(TopicCatalog topics, Request request, Message body, Message reply) {
        String clientId = request.clientId();
        switch (request.api()) {
            case OFFSET_FETCH -> onCommittedOffsets(topics, clientId, reply);
            case LIST_OFFSETS -> onListedOffsets(clientId, (ListOffsetsRequest) body, reply);
            case SHARE_FETCH -> onShareFetch((ShareFetchRequest) body, reply);
            default -> {}
        }
    }

    synchronized void clear() {
        starts.clear();
        servedShareGroups.clear();
    }

    synchronized void onFetch(ClientPartition reading, long offset) {
        Start start = starts.get(reading);
        if (start instanceof AtLatest told && told.offset == offset) {
            starts.put(reading, new BeganAtTheEnd(offset));
        } else if (!(start instanceof BeganAtTheEnd began && offset >= began.offset)
                && !(start instanceof BeganElsewhere)) {
            starts.put(reading, new BeganElsewhere());
        }
    }

    private void onCommittedOffsets(TopicCatalog topics, String clientId, Message reply) {
        if (reply instanceof OffsetFetchResponse found) {
            found.topics()
                    .forEach(topic -> topic.partitions()
                            .forEach(each -> onCommitted(
                                    clientId, topic.name(), each.partitionIndex(), each.committedOffset())));
            found.groups().stream()
                    .flatMap(group -> group.topics().stream())
                    .forEach(topic -> topic.partitions()
                            .forEach(each -> onCommitted(
                                    clientId,
                                    topics.nameOf(topic.topicId(), topic.name()),
                                    each.partitionIndex(),
                                    each.committedOffset())));
        }
    }

    /** A late start is remembered although the client has committed since, as it does at every rebalance. */
    private void onCommitted(String clientId, String topic, int partition, long offset) {
        var reading = new ClientPartition(clientId, new TopicPartition(topic, partition));
        if (!(starts.get(reading) instanceof BeganAtTheEnd)) {
            starts.put(reading, offset < 0 ? new Undecided() : new BeganElsewhere());
        }
    }

    private void onListedOffsets(String clientId, ListOffsetsRequest query, Message reply) {
        if (!(reply instanceof ListOffsetsResponse found)) {
            return;
        }
        var askedForTheEnd = new HashSet<TopicPartition>();
        query.topics()
                .forEach(topic -> topic.partitions().stream()
                        .filter(wanted -> wanted.timestamp() == LATEST)
                        .forEach(wanted ->
                                askedForTheEnd.add(new TopicPartition(topic.name(), wanted.partitionIndex()))));
        found.topics()
                .forEach(topic -> topic.partitions().forEach(each -> {
                    var reading =
                            new ClientPartition(clientId, new TopicPartition(topic.name(), each.partitionIndex()));
                    Start start = starts.get(reading);
                    if (askedForTheEnd.contains(reading.partition())
                            && !(start instanceof BeganAtTheEnd || start instanceof BeganElsewhere)) {
                        starts.put(reading, new AtLatest(each.offset()));
                    }
                }));
    }

    private void onShareFetch(ShareFetchRequest fetch, Message reply) {
        if (reply instanceof ShareFetchResponse found
                && found.responses().stream()
                        .flatMap(topic -> topic.partitions().stream())
                        .anyMatch(each -> !each.acquiredRecords().isEmpty())) {
            servedShareGroups.put(requireNonNullElse(fetch.groupId(), ""), true);
        }
    }
}
