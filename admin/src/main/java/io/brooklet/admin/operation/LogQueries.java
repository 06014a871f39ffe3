package io.brooklet.admin.operation;

import io.brooklet.admin.inspect.BlockingTransaction;
import io.brooklet.admin.inspect.LogLayout;
import io.brooklet.admin.inspect.LogPosition;
import io.brooklet.admin.inspect.LogSummary;
import io.brooklet.admin.inspect.SegmentDetail;
import io.brooklet.admin.inspect.TransactionStates;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.RemoteReadRetry;
import io.brooklet.storage.log.LogInspector;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.batch.LogRecord;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a partition's leader can be asked about its log. */
public final class LogQueries {
    private LogQueries() {}

    /** The log's offsets and size. It reads no file. */
    public record Summarize(TopicPartition id) implements LeaderQuery<LogSummary> {
        @Override
        public LogSummary answer(Leaders here) {
            return LogSummary.of(here.partition(id));
        }
    }

    /** See {@link LogPosition#in}. */
    record Resolve(TopicPartition id, LogPosition place) implements LeaderQuery<Long> {
        @Override
        public Long answer(Leaders here) throws IOException {
            return place.in(here.partition(id));
        }
    }

    /** See {@link CommittedRecords#count}. */
    public record Count(TopicPartition id, long fromOffset, long enough) implements LeaderQuery<Long> {
        @Override
        public Long answer(Leaders here) throws IOException {
            return new CommittedRecords(here.partition(id), fromOffset).count(enough);
        }
    }

    /** See {@link CommittedRecords#list}. */
    public record Read(TopicPartition id, long fromOffset, int maxRecords, long maxBytes)
            implements LeaderQuery<List<LogRecord>> {
        @Override
        public List<LogRecord> answer(Leaders here) throws IOException {
            return new CommittedRecords(here.partition(id), fromOffset).list(new ReadLimit(maxRecords, maxBytes));
        }
    }

    /** See {@link CommittedRecords#page}. It is refused if the topic has been replaced by another of its name. */
    public record ReadPage(TopicPartition id, Uuid topicId, long fromOffset, long sizeBytes)
            implements LeaderQuery<CommittedRecords.Page> {
        @Override
        public CommittedRecords.Page answer(Leaders here) throws IOException {
            Partition partition = here.partition(id);
            if (!partition.topicId().equals(topicId)) {
                throw OperationException.unable("The topic has been deleted and created again.");
            }
            return new CommittedRecords(partition, fromOffset).page(sizeBytes);
        }
    }

    /** See {@link LogLayout#of}. */
    public record ListSegments(TopicPartition id, int skip, int limit) implements LeaderQuery<LogLayout> {
        @Override
        public LogLayout answer(Leaders here) {
            return LogLayout.of(
                    here.replica(id), skip, limit, here.operations().instance().clock());
        }
    }

    /** A segment's batches from an offset on. */
    public record DescribeSegment(TopicPartition id, long baseOffset, long offset, int limit)
            implements LeaderQuery<SegmentDetail> {
        @Override
        public SegmentDetail answer(Leaders here) throws IOException {
            LogInspector inspector = here.replica(id).log().inspector();
            return RemoteReadRetry.await(() -> Optional.ofNullable(inspector.page(baseOffset, offset, limit)))
                    .map(SegmentDetail::of)
                    .orElseThrow(() -> OperationException.unknown(
                            "segment",
                            id + " has no segment that begins at " + baseOffset
                                    + ". It may have been deleted or compacted."));
        }
    }

    /** See {@link TransactionStates#of}. */
    public record FindTransactionStates(TopicPartition id, Set<Long> offsets)
            implements LeaderQuery<Map<Long, String>> {
        @Override
        public Map<Long, String> answer(Leaders here) throws IOException {
            return TransactionStates.of(here.partition(id), offsets);
        }
    }

    /** The producers that have an open transaction in the log. */
    public record ListOpenProducers(TopicPartition id) implements LeaderQuery<List<Long>> {
        @Override
        public List<Long> answer(Leaders here) {
            return here.partition(id).log().producers().stream()
                    .filter(ProducerState::hasOpenTransaction)
                    .map(ProducerState::id)
                    .toList();
        }
    }

    /** See {@link BlockingTransaction#producerAt}. The answer has one id or none. */
    record FindBlockingProducer(TopicPartition id, long offset) implements LeaderQuery<List<Long>> {
        @Override
        public List<Long> answer(Leaders here) throws IOException {
            return Stream.ofNullable(BlockingTransaction.producerAt(here.partition(id), offset))
                    .toList();
        }
    }
}
