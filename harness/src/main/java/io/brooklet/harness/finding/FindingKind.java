package io.brooklet.harness.finding;

import java.util.Locale;

/** The kinds of mistake, each with the setting or pattern that usually mends it. */
enum FindingKind {
    DUPLICATE_WRITE(
            "Set enable.idempotence=true and acks=all (in kafkajs, idempotent: true, and await each send), and leave retries to the producer."),
    REORDERED_WRITE(
            "Set enable.idempotence=true and acks=all, or max.in.flight.requests.per.connection=1, and leave retries to the producer."),
    LOST_WRITE("Set acks=all, leave retries at its default, check the result of every send, and flush before closing."),
    SKIPPED_RECORDS(
            "Commit the offset after the last record that was processed. If retention can overtake the group, raise retention.ms,"
                    + " or set auto.offset.reset=none to be told."),
    COMMIT_WENT_BACK(
            "Do not retry an asynchronous commit once a later one has been sent, and forget a partition's offsets when it is revoked."),
    ABORTED_READ("Set isolation.level=read_committed."),
    OFFSETS_OUTSIDE_TRANSACTION(
            "Set enable.auto.commit=false, and commit the input's offsets only with sendOffsetsToTransaction."),
    SPLIT_KEY(
            "Give all of the topic's producers one partitioner. Java's is partitioner=murmur2_random in librdkafka. Do not add partitions"
                    + " to a topic whose keys must stay in order."),
    POLL_TOO_SLOW(
            "Lower max.poll.records, raise max.poll.interval.ms, or pause the partitions and go on polling during slow work."),
    REBALANCE_LOOP("Subscribe once, keep each consumer open, and poll within max.poll.interval.ms."),
    STUCK_PARTITION(
            "Limit the retries of a record that keeps failing, send it to a dead-letter topic, and commit past it."),
    CLIENT_PER_RECORD("Create one producer, share it between threads, and close it when the application stops.");

    final String fix;

    FindingKind(String fix) {
        this.fix = fix;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
