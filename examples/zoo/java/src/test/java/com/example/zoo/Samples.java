package com.example.zoo;

import io.brooklet.testkit.KafkaRecord;
import java.util.List;
import java.util.stream.IntStream;

/** Test data. */
final class Samples {
    private Samples() {}

    /** {@code prefix-0}, {@code prefix-1} and so on. */
    static List<String> numbered(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + "-" + i).toList();
    }

    static List<KafkaRecord> records(List<String> values) {
        return values.stream().map(value -> KafkaRecord.of(null, value)).toList();
    }

    static List<String> values(List<KafkaRecord> records) {
        return records.stream().map(KafkaRecord::value).toList();
    }
}
