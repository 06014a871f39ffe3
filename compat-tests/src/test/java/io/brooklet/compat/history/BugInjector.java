package io.brooklet.compat.history;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.EndTxnRequestData;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.message.ProduceResponseData.TopicProduceResponse;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** How the proxy brings about each {@link PlantedBug}. */
final class BugInjector {
    /** In version 2 each transaction's sequences begin at 0, so that most of this writer's damage goes unnoticed. */
    private static final String VICTIM = Protocol.VERSION_2.name("writer");

    private BugInjector() {}

    /** Answers the victim's Produce requests that have only one batch, for a partition 0. */
    static Tampering swallowingBatches() {
        return new Tampering() {
            @Override
            public boolean alter(String client, ApiMessage message) {
                return false;
            }

            @Override
            public Optional<ApiMessage> answer(ApiMessage request) {
                return request instanceof ProduceRequestData produce
                                && produce.transactionalId().contains(VICTIM)
                                && batches(produce).allMatch(batch -> batch.index() == 0)
                        ? Optional.of(acknowledgement(produce))
                        : Optional.empty();
            }
        };
    }

    private static ApiMessage acknowledgement(ProduceRequestData request) {
        var reply = new ProduceResponseData();
        for (var topic : request.topicData()) {
            reply.responses()
                    .add(new TopicProduceResponse()
                            .setName(topic.name())
                            .setTopicId(topic.topicId())
                            .setPartitionResponses(
                                    List.of(new PartitionProduceResponse().setBaseOffset(History.NONE))));
        }
        return reply;
    }

    static Tampering abortingCommits() {
        return on(EndTxnRequestData.class, (client, request) -> {
            if (client.endsWith(VICTIM)) {
                request.setCommitted(false);
            }
        });
    }

    /** Edits the values of each batch that has more than one. */
    static Tampering editingBatches(Consumer<List<Long>> edit) {
        return on(
                ProduceRequestData.class,
                (client, request) -> batches(request)
                        .forEach(data -> data.setRecords(edited((MemoryRecords) data.records(), edit))));
    }

    private static MemoryRecords edited(MemoryRecords records, Consumer<List<Long>> edit) {
        RecordBatch batch = records.firstBatch();
        List<Long> values = new ArrayList<>();
        batch.forEach(record -> values.add(record.value().getLong()));
        if (values.size() > 1) {
            edit.accept(values);
        }
        return MemoryRecords.withTransactionalRecords(
                Compression.NONE,
                batch.producerId(),
                batch.producerEpoch(),
                batch.baseSequence(),
                values.stream()
                        .map(value ->
                                ByteBuffer.allocate(Long.BYTES).putLong(value).array())
                        .map(bytes -> new SimpleRecord(batch.maxTimestamp(), bytes, bytes))
                        .toArray(SimpleRecord[]::new));
    }

    static Tampering shiftingAcknowledgements() {
        return on(
                ProduceResponseData.class,
                (client, reply) -> reply.responses().stream()
                        .flatMap(topic -> topic.partitionResponses().stream())
                        .forEach(partition -> partition.setBaseOffset(partition.baseOffset() + 1)));
    }

    static Tampering droppingAbortedLists() {
        return on(
                FetchResponseData.class,
                (client, reply) -> fetched(reply).forEach(partition -> partition.setAbortedTransactions(List.of())));
    }

    static Tampering ignoringIsolation() {
        return on(
                FetchRequestData.class,
                (client, request) -> request.setIsolationLevel(IsolationLevel.READ_UNCOMMITTED.id()));
    }

    /** Cuts the first batch from what the tail reader fetches, if it is data and another follows. */
    static Tampering droppingFetchedBatches() {
        return on(
                FetchResponseData.class,
                (client, reply) -> fetched(reply).forEach(partition -> {
                    MemoryRecords records = (MemoryRecords) partition.records();
                    RecordBatch first = records.firstBatch();
                    if (client.endsWith(Reader.TAIL)
                            && first != null
                            && !first.isControlBatch()
                            && first.sizeInBytes() < records.sizeInBytes()) {
                        ByteBuffer bytes = records.buffer();
                        bytes.position(bytes.position() + first.sizeInBytes());
                        partition.setRecords(MemoryRecords.readableRecords(bytes.slice()));
                    }
                }));
    }

    static Tampering loweringGroupOffsets() {
        return on(
                TxnOffsetCommitRequestData.class,
                (client, request) -> request.topics().stream()
                        .flatMap(topic -> topic.partitions().stream())
                        .forEach(partition -> partition.setCommittedOffset(partition.committedOffset() / 2)));
    }

    static Tampering fencingTheWrongId() {
        return on(InitProducerIdRequestData.class, (client, request) -> {
            if (client.endsWith(FinalStateReader.CLIENT)) {
                request.setTransactionalId(request.transactionalId() + "-other");
            }
        });
    }

    private static Stream<ProduceRequestData.PartitionProduceData> batches(ProduceRequestData request) {
        return request.topicData().stream().flatMap(topic -> topic.partitionData().stream());
    }

    private static Stream<FetchResponseData.PartitionData> fetched(FetchResponseData reply) {
        return reply.responses().stream().flatMap(topic -> topic.partitions().stream());
    }

    private static <M extends ApiMessage> Tampering on(Class<M> type, BiConsumer<String, M> change) {
        return (client, message) -> {
            if (type.isInstance(message)) {
                change.accept(client, type.cast(message));
            }
            return type.isInstance(message);
        };
    }
}
