package io.brooklet.admin.inspect;

import static java.util.Objects.requireNonNull;

import io.brooklet.admin.schema.RecordDecoder;
import io.brooklet.broker.partition.Partition;
import io.brooklet.storage.log.LogRead;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.RecordCursor;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Finds the records that match a search's filter in one read of a partition. */
record RecordMatcher(
        Partition partition, RecordSearch search, RecordDecoder decoder, int readBytes, SearchBudget budget) {
    /** Beyond these, a record is listed with its sizes alone, and passes no filter. */
    private static final int MAX_RECORD_BYTES = 16 << 20;

    private static final int MAX_HEADERS = 10_000;

    /**
     * The records in offset order.
     *
     * @param frontier where the offsets that have been dealt with end, in the direction of the search
     */
    record Matches(Deque<FoundRecord> records, long frontier) {}

    /** Takes one record, and returns whether it wants more. */
    private interface MatchCollector {
        boolean add(FoundRecord record);
    }

    /** The first ones at or after an offset. */
    Matches first(long offset, long endOffset) throws IOException {
        var records = new ArrayDeque<FoundRecord>();
        MatchCollector collector = record -> records.add(record) && records.size() < search.limit() && !budget.isFull();
        TransactionOutcomes outcomes = TransactionOutcomes.before(partition.log());
        LogRead read = partition.readBlocking(offset, endOffset, readBytes);
        try (SegmentSlice slice = read.batches()) {
            long frontier = endOffset;
            for (BatchScanner scanner = scan(slice); scanner != null && scanner.next(); ) {
                frontier = scanner.header().nextOffset();
                if (!matchBatch(scanner, offset, endOffset, outcomes.of(scanner.header(), read), collector)) {
                    return new Matches(records, records.getLast().offset() + 1);
                }
                if (budget.isSpent()) {
                    break;
                }
            }
            return new Matches(records, frontier);
        }
    }

    /**
     * The last matches in a range, or null if one read does not cover it, or the budget runs out between its batches.
     * The range is widened to the start of its first batch, down to the floor, so that a batch is not decompressed
     * again for each step.
     */
    @Nullable
    Matches last(long offset, long limitOffset, long floor, long endOffset) throws IOException {
        TransactionOutcomes outcomes = TransactionOutcomes.before(partition.log());
        LogRead read = partition.readBlocking(offset, endOffset, readBytes);
        try (SegmentSlice slice = read.batches()) {
            if (slice != null && !reaches(slice, limitOffset)) {
                return null;
            }
            var tail = new Tail(offset);
            for (BatchScanner scanner = scan(slice);
                    scanner != null && scanner.next() && scanner.header().baseOffset() < limitOffset; ) {
                if (tail.hasBegun && budget.isSpent()) {
                    tail.records.forEach(budget::dropped);
                    return null;
                }
                tail.widenTo(Math.max(floor, scanner.header().baseOffset()));
                matchBatch(scanner, floor, limitOffset, outcomes.of(scanner.header(), read), tail);
            }
            return tail.matches();
        }
    }

    private boolean reaches(SegmentSlice slice, long limitOffset) throws IOException {
        budget.read(slice.sizeBytes());
        BatchScanner scanner = slice.scan(readBytes + RecordBatch.HEADER_BYTES);
        long nextOffset = 0;
        while (nextOffset < limitOffset && scanner.next()) {
            nextOffset = scanner.header().nextOffset();
        }
        return nextOffset >= limitOffset;
    }

    private @Nullable BatchScanner scan(@Nullable SegmentSlice slice) {
        budget.read(slice == null ? 0 : slice.sizeBytes());
        return slice == null ? null : slice.scan(readBytes + RecordBatch.HEADER_BYTES);
    }

    /** Returns false if the sink wanted no more. */
    private boolean matchBatch(
            BatchScanner at, long offset, long limitOffset, @Nullable String transaction, MatchCollector collector)
            throws IOException {
        if (at.header().isControl()) {
            return true;
        }
        try (var cursor = RecordCursor.reading(at.batch())) {
            while (true) {
                int sizeBytes = cursor.peekSizeBytes();
                boolean fits = sizeBytes <= MAX_RECORD_BYTES;
                if (!(fits ? cursor.next() : cursor.skim()) || cursor.offset() >= limitOffset) {
                    return true;
                }
                budget.decoded(sizeBytes);
                FoundRecord found = cursor.offset() >= offset ? examine(cursor, fits, transaction) : null;
                if (found != null && !collector.add(found)) {
                    return false;
                }
            }
        } catch (MalformedException e) {
            throw at.damage(requireNonNull(e.getMessage()));
        }
    }

    private @Nullable FoundRecord examine(RecordCursor cursor, boolean isHeld, @Nullable String transaction) {
        budget.examined();
        int index = partition.id().partition();
        FoundRecord found;
        if (isHeld && cursor.headerCount() <= MAX_HEADERS) {
            LogRecord record = cursor.copyRecord();
            LogRecord decoded = decoder.decode(record);
            found = search.filter().passes(decoded)
                    ? FoundRecord.of(index, record, decoded, transaction, search.maxBytes())
                    : null;
        } else {
            found = search.filter().passesAll() ? FoundRecord.unread(index, cursor, transaction) : null;
        }
        if (found != null) {
            budget.kept(found);
        }
        return found;
    }

    /** Keeps only the last records that it is given. */
    private final class Tail implements MatchCollector {
        private final Deque<FoundRecord> records = new ArrayDeque<>();
        private long firstOffset;
        private boolean hasBegun;
        private boolean overflowed;

        Tail(long firstOffset) {
            this.firstOffset = firstOffset;
        }

        void widenTo(long offset) {
            hasBegun = true;
            firstOffset = Math.min(firstOffset, offset);
        }

        @Override
        public boolean add(FoundRecord record) {
            records.add(record);
            while (records.size() > search.limit() || (records.size() > 1 && budget.isFull())) {
                budget.dropped(records.removeFirst());
                overflowed = true;
            }
            return true;
        }

        Matches matches() {
            return new Matches(records, overflowed ? records.getFirst().offset() : firstOffset);
        }
    }
}
