package io.brooklet.compat.history;

import io.brooklet.compat.history.Anomaly.Kind;
import io.brooklet.compat.history.History.Log;
import io.brooklet.compat.history.History.Outcome;
import io.brooklet.compat.history.History.Pass;
import io.brooklet.compat.history.History.Read;
import io.brooklet.compat.history.History.Transaction;
import io.brooklet.compat.history.History.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** Spells out a small history, in the order of its events. In a list of records, "7@2" is the value 7 at offset 2. */
final class HistoryBuilder {
    private final List<Transaction> transactions = new ArrayList<>();
    private final List<Pass> passes = new ArrayList<>();
    private final List<Log> logs = new ArrayList<>();
    private final Map<TopicPartition, Long> groupOffsets = new HashMap<>();
    private long tick;

    /** A write whose acknowledgement never came. */
    static Write write(TopicPartition partition, long value) {
        return new Write(partition, value, History.NONE, History.NONE);
    }

    static Write acknowledged(TopicPartition partition, long value, long offset) {
        return new Write(partition, value, offset, History.NONE);
    }

    static Write copy(TopicPartition partition, long value, long source) {
        return new Write(partition, value, History.NONE, source);
    }

    HistoryBuilder transaction(Outcome outcome, Write... writes) {
        return transaction("writer", outcome, writes);
    }

    HistoryBuilder transaction(String writer, Outcome outcome, Write... writes) {
        transactions.add(new Transaction(writer, outcome, ++tick, List.of(writes)));
        return this;
    }

    HistoryBuilder pass(TopicPartition partition, long from, String... records) {
        passes.add(new Pass("reader", partition, from, reads(records)));
        return this;
    }

    HistoryBuilder log(TopicPartition partition, String... records) {
        List<Read> reads = reads(records);
        long end = reads.stream().mapToLong(Read::offset).max().orElse(-1) + 1;
        logs.add(new Log(partition, reads, end, end));
        return this;
    }

    HistoryBuilder emptyLog(TopicPartition partition, long lastStableOffset, long endOffset) {
        logs.add(new Log(partition, List.of(), lastStableOffset, endOffset));
        return this;
    }

    HistoryBuilder groupAt(TopicPartition partition, long offset) {
        groupOffsets.put(partition, offset);
        return this;
    }

    List<Anomaly> anomalies() {
        return Checker.check(new History(transactions, passes, logs, groupOffsets));
    }

    List<Kind> kinds() {
        return anomalies().stream().map(Anomaly::kind).distinct().toList();
    }

    private List<Read> reads(String... records) {
        return Stream.of(records)
                .map(record -> record.split("@"))
                .map(parts -> new Read(Long.parseLong(parts[1]), Long.parseLong(parts[0]), ++tick))
                .toList();
    }
}
