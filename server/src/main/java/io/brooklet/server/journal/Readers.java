package io.brooklet.server.journal;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.server.anatomy.Subjects;
import io.brooklet.server.api.Caller;
import io.brooklet.server.api.Request;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.ConsumerGroupHeartbeatResponse;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.ListOffsetsRequest;
import io.brooklet.wire.api.ListOffsetsResponse;
import io.brooklet.wire.api.OffsetFetchResponse;
import io.brooklet.wire.api.ShareFetchRequest;
import io.brooklet.wire.api.ShareFetchResponse;
import io.brooklet.wire.api.StreamsGroupHeartbeatResponse;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Where consumers stand, as far as their requests show. A Fetch names no group, so they are known by their client ids. */
public final class Readers {
    private static final int MAX_READINGS = 20_000;
    private static final long LATEST = -1;

    /** The partitions that each open connection has asked for since its client was last given an assignment. */
    private final Map<Caller, Fetching> fetching = new HashMap<>();

    private final Recent<Reading, Start> starts = new Recent<>(MAX_READINGS);
    private final Recent<String, Boolean> servedShareGroups = new Recent<>(MAX_READINGS);

    /** One client's reading of one partition. */
    public record Reading(String clientId, TopicPartition partition) {}

    private record Fetching(String clientId, Set<TopicPartition> partitions) {}

    /** How far a client has got in choosing where to begin. */
    private sealed interface Start {}

    private record Undecided() implements Start {}

    private record ToldOfTheEnd(long offset) implements Start {}

    private record BeganAtTheEnd(long offset) implements Start {}

    private record BeganElsewhere() implements Start {}

    /** How many connections of clients with that id have a position in the partition. */
    public synchronized long positioned(Reading reading) {
        return fetching.values().stream()
                .filter(each -> each.clientId.equals(reading.clientId) && each.partitions.contains(reading.partition))
                .count();
    }

    /** The clients that had no committed offset and began at the end of a partition, each with the offset there. */
    public synchronized Map<Reading, Long> lateStarts() {
        var offsets = new LinkedHashMap<Reading, Long>();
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

    synchronized void onFetch(Subjects subjects, Request request, FetchRequest fetch) {
        Caller caller = request.caller();
        if (!fetching.containsKey(caller)) {
            caller.whenClosed(() -> forget(caller));
        }
        Fetching own = fetching.computeIfAbsent(caller, first -> new Fetching(request.clientId(), new HashSet<>()));
        for (FetchRequest.FetchTopic topic : fetch.topics()) {
            Topic known = subjects.topics().topic(topic.topicId(), topic.topic());
            for (FetchRequest.FetchPartition wanted : topic.partitions()) {
                if (known != null && known.hasPartition(wanted.partition())) {
                    var partition = new TopicPartition(known.name(), wanted.partition());
                    own.partitions.add(partition);
                    onFetchAt(new Reading(request.clientId(), partition), wanted.fetchOffset());
                }
            }
        }
    }

    synchronized void onReply(Subjects subjects, Request request, Message body, Message reply) {
        String clientId = request.clientId();
        switch (request.api()) {
            case JOIN_GROUP, SYNC_GROUP -> onAssignment(clientId);
            case CONSUMER_GROUP_HEARTBEAT -> {
                if (reply instanceof ConsumerGroupHeartbeatResponse beat && beat.assignment() != null) {
                    onAssignment(clientId);
                }
            }
            case STREAMS_GROUP_HEARTBEAT -> {
                if (reply instanceof StreamsGroupHeartbeatResponse beat && beat.activeTasks() != null) {
                    onAssignment(clientId);
                }
            }
            case OFFSET_FETCH -> onCommittedOffsets(subjects, clientId, reply);
            case LIST_OFFSETS -> onListedOffsets(clientId, (ListOffsetsRequest) body, reply);
            case SHARE_FETCH -> onShareFetch((ShareFetchRequest) body, reply);
            default -> {}
        }
    }

    synchronized void clear() {
        starts.clear();
        servedShareGroups.clear();
    }

    private synchronized void forget(Caller caller) {
        fetching.remove(caller);
    }

    private void onAssignment(String clientId) {
        fetching.values().stream()
                .filter(each -> each.clientId.equals(clientId))
                .forEach(each -> each.partitions.clear());
    }

    private void onFetchAt(Reading reading, long offset) {
        Start start = starts.get(reading);
        if (start instanceof ToldOfTheEnd told && told.offset == offset) {
            starts.put(reading, new BeganAtTheEnd(offset));
        } else if (!(start instanceof BeganAtTheEnd began && offset >= began.offset)
                && !(start instanceof BeganElsewhere)) {
            starts.put(reading, new BeganElsewhere());
        }
    }

    private void onCommittedOffsets(Subjects subjects, String clientId, Message reply) {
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
                                    subjects.nameOf(topic.topicId(), topic.name()),
                                    each.partitionIndex(),
                                    each.committedOffset())));
        }
    }

    /** A late start is remembered although the client has committed since, as it does at every rebalance. */
    private void onCommitted(String clientId, String topic, int partition, long offset) {
        var reading = new Reading(clientId, new TopicPartition(topic, partition));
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
                    var reading = new Reading(clientId, new TopicPartition(topic.name(), each.partitionIndex()));
                    Start start = starts.get(reading);
                    if (askedForTheEnd.contains(reading.partition)
                            && !(start instanceof BeganAtTheEnd || start instanceof BeganElsewhere)) {
                        starts.put(reading, new ToldOfTheEnd(each.offset()));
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
