package io.brooklet.harness.finding;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.Records;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.RecordCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What the detectors keep of one batch of a Produce request.
 *
 * @param header in memory of its own
 * @param records the first ones. There is at least one
 */
record ProducedBatch(TopicPartition partition, Uuid topicId, RecordBatch header, List<Digest> records) {
    /** Bounds how much is decompressed on an event loop. */
    private static final int MAX_BYTES = 1 << 20;

    private static final int SAMPLED_KEYS = 100;
    private static final int MAX_KEY_BYTES = 256;

    /**
     * A record, without its bulk.
     *
     * @param key null if it has none, or an empty or a long one
     * @param contents the size and checksum of its key, value and headers
     */
    record Digest(@Nullable Bytes key, long contents, long timestampMs) {}

    /** Call it before the request is handled, which may change timestamps. A batch that cannot be read is left out. */
    static List<ProducedBatch> allIn(ProduceRequest produce, TopicCatalog topics, Predicate<String> needsEveryRecord) {
        var batches = new ArrayList<ProducedBatch>();
        for (ProduceRequest.TopicProduceData named : produce.topicData()) {
            Topic topic = topics.topic(named.topicId(), named.name());
            for (ProduceRequest.PartitionProduceData data : named.partitionData()) {
                RecordBatch batch = batchOf(data);
                if (topic != null && batch != null && topic.hasPartition(data.index())) {
                    List<Digest> records = digestsIfReadable(batch, needsEveryRecord.test(topic.name()));
                    if (!records.isEmpty()) {
                        batches.add(new ProducedBatch(
                                new TopicPartition(topic.name(), data.index()),
                                topic.id(),
                                batch.copyHeader(),
                                records));
                    }
                }
            }
        }
        return batches;
    }

    boolean isWhole() {
        return records.size() == header.recordCount();
    }

    ProducedBatch withFirstRecordOnly() {
        return new ProducedBatch(partition, topicId, header, List.of(records.get(0)));
    }

    private static @Nullable RecordBatch batchOf(ProduceRequest.PartitionProduceData data) {
        if (!(data.records() instanceof Records.InMemory sent) || sent.sizeBytes() < RecordBatch.HEADER_BYTES) {
            return null;
        }
        var batch = new RecordBatch(sent.buffer());
        return batch.magic() == RecordBatch.MAGIC && batch.sizeBytes() == sent.sizeBytes() ? batch : null;
    }

    private static List<Digest> digestsIfReadable(RecordBatch batch, boolean all) {
        try {
            return batch.compression().largestBlockBytes(batch.payload()) > MAX_BYTES ? List.of() : digests(batch, all);
        } catch (MalformedException refusedByTheHandler) {
            return List.of();
        }
    }

    private static List<Digest> digests(RecordBatch batch, boolean all) {
        var digests = new ArrayList<Digest>();
        try (var cursor = RecordCursor.reading(batch)) {
            while (cursor.bytesRead() + cursor.peekSizeBytes() <= MAX_BYTES && cursor.next()) {
                digests.add(digestOf(cursor.copyRecord()));
                if (!all && (!cursor.hasKey() || digests.size() == SAMPLED_KEYS)) {
                    break;
                }
            }
        }
        return digests;
    }

    private static Digest digestOf(LogRecord record) {
        var checksum = new CRC32C();
        long sizeBytes = add(record.key(), checksum) + add(record.value(), checksum);
        for (LogRecord.Header header : record.headers()) {
            sizeBytes += add(header.value(), checksum);
        }
        Bytes key = record.key();
        return new Digest(
                key == null || key.size() == 0 || key.size() > MAX_KEY_BYTES ? null : key,
                sizeBytes << Integer.SIZE | checksum.getValue(),
                record.timestampMs());
    }

    private static long add(@Nullable Bytes field, CRC32C checksum) {
        if (field == null) {
            return 0;
        }
        checksum.update(field.toArray());
        checksum.update(field.size());
        return field.size();
    }
}
