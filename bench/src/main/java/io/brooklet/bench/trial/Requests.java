package io.brooklet.bench.trial;

import io.brooklet.compat.harness.Frames;
import io.brooklet.compat.harness.WireClient;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** Builds and sends raw Kafka requests, in versions that all three brokers support. */
public final class Requests {
    public static final int PRODUCE_VERSION = 7;
    static final int FETCH_VERSION = 12;
    private static final int COMMIT_VERSION = 9;
    private static final int LIST_OFFSETS_VERSION = 7;
    private static final int TIMEOUT_MS = 30_000;

    private Requests() {}

    /** A whole frame, which can be sent any number of times. */
    static byte[] frame(WireClient wire, ApiMessage request, int version) {
        return Frames.of(wire.header(request.apiKey(), version), Frames.encode(request, version));
    }

    public static ProduceRequestData produce(TopicPartition partition, MemoryRecords batch) {
        var request = new ProduceRequestData().setAcks((short) -1).setTimeoutMs(TIMEOUT_MS);
        request.topicData()
                .add(new ProduceRequestData.TopicProduceData()
                        .setName(partition.topic())
                        .setPartitionData(List.of(new ProduceRequestData.PartitionProduceData()
                                .setIndex(partition.partition())
                                .setRecords(batch))));
        return request;
    }

    /** Appends a batch, and waits for its acknowledgement. */
    public static void append(WireClient wire, TopicPartition partition, MemoryRecords batch) {
        wire.write(frame(wire, produce(partition, batch), PRODUCE_VERSION));
        requireAppended(wire.readFrame(), partition.topic());
    }

    /** Reads only the error code of a reply for one partition, which keeps the client out of a measurement. */
    static void requireAppended(ByteBuffer reply, String topic) {
        int errorAt = 4 * Integer.BYTES + Short.BYTES + topic.length();
        Errors.forCode(reply.getShort(errorAt)).maybeThrow();
    }

    /** A fetch of the one batch that has this offset. */
    static FetchRequestData fetch(TopicPartition partition, long offset, int maxWaitMs) {
        var asked = new FetchRequestData.FetchPartition()
                .setPartition(partition.partition())
                .setFetchOffset(offset)
                .setPartitionMaxBytes(1);
        return new FetchRequestData()
                .setMaxWaitMs(maxWaitMs)
                .setMinBytes(1)
                .setTopics(List.of(new FetchRequestData.FetchTopic()
                        .setTopic(partition.topic())
                        .setPartitions(List.of(asked))));
    }

    /** Whether the partition still has a record at this offset. */
    public static boolean holds(WireClient wire, TopicPartition partition, long offset) {
        return holds(wire.call(fetch(partition, offset, 0), FETCH_VERSION, FetchResponseData.class), offset);
    }

    static boolean holds(FetchResponseData reply, long offset) {
        var partition = reply.responses().get(0).partitions().get(0);
        Errors.forCode(partition.errorCode()).maybeThrow();
        for (var record : ((MemoryRecords) partition.records()).records()) {
            if (record.offset() == offset) {
                return true;
            }
        }
        return false;
    }

    /** The offset of the first record that is no older than this time. */
    public static long offsetAt(WireClient wire, TopicPartition partition, long timestampMs) {
        var asked = new ListOffsetsRequestData.ListOffsetsPartition()
                .setPartitionIndex(partition.partition())
                .setTimestamp(timestampMs);
        var request = new ListOffsetsRequestData()
                .setReplicaId(-1)
                .setTopics(List.of(new ListOffsetsRequestData.ListOffsetsTopic()
                        .setName(partition.topic())
                        .setPartitions(List.of(asked))));
        var found = wire.call(request, LIST_OFFSETS_VERSION, ListOffsetsResponseData.class)
                .topics()
                .get(0)
                .partitions()
                .get(0);
        Errors.forCode(found.errorCode()).maybeThrow();
        return found.offset();
    }

    /** Commits an offset for the group and member that {@code sender} names. */
    public static void commit(WireClient wire, OffsetCommitRequestData sender, TopicPartition partition, long offset) {
        var committed = new OffsetCommitRequestData.OffsetCommitRequestPartition()
                .setPartitionIndex(partition.partition())
                .setCommittedOffset(offset);
        sender.setTopics(List.of(new OffsetCommitRequestData.OffsetCommitRequestTopic()
                .setName(partition.topic())
                .setPartitions(List.of(committed))));
        var reply = wire.call(sender, COMMIT_VERSION, OffsetCommitResponseData.class);
        Errors.forCode(reply.topics().get(0).partitions().get(0).errorCode()).maybeThrow();
    }
}
