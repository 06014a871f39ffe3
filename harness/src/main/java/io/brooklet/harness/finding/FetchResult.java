package io.brooklet.harness.finding;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Records;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.FetchResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/**
 * What one partition of a Fetch response gave a client.
 *
 * @param end the offset after its last batch, or {@code start} if it has none
 * @param isUncommitted whether it is known to have been read with {@code read_uncommitted}, up to its end
 */
record FetchResult(TopicIdPartition id, TopicPartition partition, long start, long end, boolean isUncommitted) {
    private static final int READ_AHEAD_BYTES = 32 * 1024;

    /** Those that have no error. It reads the batches' headers. */
    static List<FetchResult> allIn(FetchRequest fetch, FetchResponse response, TopicCatalog topics) {
        var starts = new HashMap<TopicIdPartition, Long>();
        for (FetchRequest.FetchTopic named : fetch.topics()) {
            Topic topic = topics.topic(named.topicId(), named.topic());
            if (topic != null) {
                named.partitions()
                        .forEach(each ->
                                starts.put(new TopicIdPartition(topic.id(), each.partition()), each.fetchOffset()));
            }
        }
        var results = new ArrayList<FetchResult>();
        for (FetchResponse.FetchableTopicResponse named : response.responses()) {
            Topic topic = topics.topic(named.topicId(), named.topic());
            for (FetchResponse.PartitionData data : named.partitions()) {
                Long start = topic == null ? null : starts.get(new TopicIdPartition(topic.id(), data.partitionIndex()));
                if (topic != null && start != null && data.errorCode() == ErrorCode.NONE) {
                    results.add(of(topic, data, start, fetch.isolationLevel() == 0));
                }
            }
        }
        return results;
    }

    boolean hasRecords() {
        return end > start;
    }

    /** If the end cannot be told, as for an old message format, the client may have been given everything. */
    private static FetchResult of(Topic topic, FetchResponse.PartitionData data, long start, boolean isUncommitted) {
        Records records = data.records();
        long end = records == null || records.sizeBytes() == 0
                ? start
                : records instanceof SegmentSlice slice ? endOf(slice) : -1;
        return new FetchResult(
                new TopicIdPartition(topic.id(), data.partitionIndex()),
                new TopicPartition(topic.name(), data.partitionIndex()),
                start,
                end < 0 ? data.highWatermark() : end,
                isUncommitted && end >= 0);
    }

    private static long endOf(SegmentSlice slice) {
        long end = -1;
        try {
            for (BatchScanner scanner = slice.scan(READ_AHEAD_BYTES); scanner.next(); ) {
                end = scanner.header().nextOffset();
            }
            return end;
        } catch (DamageException partialBatch) {
            return end; // A strict broker's response may end in one, which the client ignores.
        } catch (IOException e) {
            return -1; // Sending the response will fail too, and report it.
        }
    }
}
