package io.brooklet.storage.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.storage.TestStore;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.TimestampSearch;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/** What a partition has been told and has promised, and the checks that its log must pass after any crash. */
final class Model {
    /** Every record that was sent, at its offset. */
    final List<LogRecord> sent = new ArrayList<>();

    /** Records whose write failed. A loss of power can complete one, as when only its last byte, a zero, was missing. */
    final Set<LogRecord> inDoubt = new HashSet<>();

    /** The highest start offset that was asked for, and the highest that was confirmed. */
    long requestedStart;

    long confirmedStart;

    private final boolean compacted;
    private final Transactions transactions = new Transactions();

    Model(boolean compacted) {
        this.compacted = compacted;
    }

    void send(RecordBatch batch) {
        sent.addAll(batch.records());
        transactions.note(batch);
    }

    /** Checks the log, given the offset below which nothing may have been lost, and accepts the loss of the rest. */
    void check(TestStore test, Log log, long promisedEnd, SplittableRandom random) throws IOException {
        List<LogRecord> found = test.consume(log);
        found.stream()
                .filter(record -> record.offset() >= promisedEnd && inDoubt.contains(record))
                .forEach(this::accept);
        assertThat(log.endOffset()).as("end offset").isBetween(promisedEnd, (long) sent.size());
        assertThat(log.startOffset())
                .as("start offset")
                .isBetween(confirmedStart, Math.min(requestedStart, log.endOffset()));
        sent.subList((int) log.endOffset(), sent.size()).clear();
        requestedStart = log.startOffset();
        List<LogRecord> expected = sent.subList((int) log.startOffset(), sent.size());

        assertThat(found).extracting(LogRecord::offset).as("offsets").isSorted().doesNotHaveDuplicates();
        assertThat(found)
                .as("records at their own offsets")
                .allMatch(record -> record.equals(sent.get((int) record.offset())));
        List<LogRecord> committed = test.consumeCommitted(log);
        List<LogRecord> expectedCommitted = transactions.check(log, sent);
        if (compacted) {
            assertThat(committed).as("committed records").isSubsetOf(Set.copyOf(expectedCommitted));
            assertThat(table(committed)).as("the newest value of each key").isEqualTo(table(expectedCommitted));
            long cleanedOffset = log.rewriter().view().cleaning().offset();
            assertThat(found.stream()
                            .filter(record -> record.offset() < cleanedOffset && !transactions.isMarker(record))
                            .map(LogRecord::key))
                    .as("keys in the compacted part")
                    .doesNotHaveDuplicates();
        } else {
            assertThat(found).isEqualTo(expected);
            assertThat(committed).as("committed records").isEqualTo(expectedCommitted);
        }
        if (!sent.isEmpty()) {
            long timestampMs = sent.get(random.nextInt(sent.size())).timestampMs();
            assertThat(Optional.ofNullable(test.loaded(() -> log.byTime().firstAtOrAfter(timestampMs, log.endOffset())))
                            .map(TimestampSearch.Found::offset))
                    .as("lookup by time")
                    .isEqualTo(found.stream()
                            .filter(record -> record.timestampMs() >= timestampMs)
                            .findFirst()
                            .map(LogRecord::offset));
        }
    }

    private void accept(LogRecord record) {
        sent.subList((int) record.offset(), sent.size()).clear();
        sent.add(record);
    }

    /** A deleted key that returned would show up here. */
    private static Map<Bytes, LogRecord> table(List<LogRecord> records) {
        var table = new HashMap<Bytes, LogRecord>();
        records.forEach(record -> table.compute(record.key(), (key, older) -> record.value() == null ? null : record));
        return table;
    }
}
