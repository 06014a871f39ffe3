package io.brooklet.harness.finding;

import static java.util.Objects.requireNonNull;

import io.brooklet.admin.operation.Phrases;
import io.brooklet.harness.journal.BoundedMap;
import io.brooklet.wire.Printable;

/**
 * Finds a group whose offsets are committed apart from the transactions that its records lead to. Nothing on the wire ties a producer to a
 * consumer, unless it has sent the group's offsets. Otherwise the evidence is that transactions and commits go one for one.
 */
final class TransactionOffsetsDetector {
    private static final int MAX_PRODUCERS = 100;
    private static final int MAX_GROUPS = 100;
    private static final int MAX_TOPICS = 100;
    private static final int ENOUGH_PAIRS = 3;

    private final FindingTally tally;
    private final Readings readings;
    private final BoundedMap<String, Producer> producers = new BoundedMap<>(MAX_PRODUCERS);
    private final BoundedMap<GroupPartition, OffsetCommit> lastInTransaction =
            new BoundedMap<>(MAX_PRODUCERS * MAX_GROUPS);

    /** The transactions of one transactional id. A time is a count of events. */
    private static final class Producer {
        final BoundedMap<String, Boolean> topics = new BoundedMap<>(MAX_TOPICS);
        final BoundedMap<String, Pairs> byGroup = new BoundedMap<>(MAX_GROUPS);
        boolean isOpen;
        boolean sendsOffsets;
        long transactions;
        long beganAt;
    }

    /** A group's commits since a producer's first transaction, and how many came just after one that began once their records were fetched. */
    private static final class Pairs {
        long commits;
        long paired;
        long lastCommitAt;
        boolean readsOutput;
        final OffsetChange first;

        Pairs(OffsetChange first) {
            this.first = first;
        }
    }

    TransactionOffsetsDetector(FindingTally tally, Readings readings) {
        this.tally = tally;
        this.readings = readings;
    }

    void onStored(String transactionalId, String topic, long time) {
        Producer producer = producers.computeIfAbsent(transactionalId, Producer::new);
        producer.topics.put(topic, true);
        if (!producer.isOpen) {
            producer.isOpen = true;
            producer.transactions++;
            producer.beganAt = time;
        }
    }

    void onEnd(String transactionalId, boolean committed) {
        Producer producer = producers.get(transactionalId);
        if (producer != null && producer.isOpen) {
            producer.isOpen = false;
            producer.transactions -= committed ? 0 : 1;
        }
    }

    void onCommit(OffsetChange change) {
        String transactionalId = change.commit().transactionalId();
        if (transactionalId != null) {
            producers.computeIfAbsent(transactionalId, Producer::new).sendsOffsets = true;
            lastInTransaction.put(change.key(), change.commit());
            return;
        }
        long fetchedAt = change.offset() <= 0
                ? -1
                : readings.of(change.clientId(), change.id()).deliveredBy(change.offset() - 1);
        if (fetchedAt < 0) {
            return;
        }
        OffsetCommit earlier = lastInTransaction.get(change.key());
        if (earlier != null
                && (earlier.memberId().isEmpty()
                        || earlier.memberId().equals(change.commit().memberId()))) {
            String evidence = "It committed offset " + change.offset() + " itself, though transactional id "
                    + Printable.of(requireNonNull(earlier.transactionalId())) + " commits its offsets in transactions.";
            tally.add(
                    change.offset() > change.previous(),
                    change.finding(FindingKind.OFFSETS_OUTSIDE_TRANSACTION, evidence, change.offset()));
        } else if (change.offset() > change.previous()) {
            producers.copy().values().forEach(producer -> pair(producer, change, fetchedAt));
        }
    }

    void addTo(FindingTally result) {
        producers
                .copy()
                .forEach((transactionalId, producer) -> producer.byGroup
                        .copy()
                        .values()
                        .forEach(pairs -> {
                            if (producer.sendsOffsets || pairs.readsOutput) {
                                return;
                            }
                            // The last transaction may not have had its commit yet, and a commit may have failed.
                            boolean isOneForOne = Math.max(pairs.commits, producer.transactions) - pairs.paired
                                    <= 1 + pairs.paired / 10;
                            boolean commitsAsOften =
                                    pairs.commits > 1 && Math.abs(pairs.commits - producer.transactions) <= 1;
                            if (pairs.paired > 0 || commitsAsOften) {
                                String evidence = "Transactional id " + Printable.of(transactionalId)
                                        + " has sent no offsets in its "
                                        + Phrases.count(producer.transactions, "transaction")
                                        + ". This client has made " + Phrases.count(pairs.commits, "commit")
                                        + " itself, the first of offset " + pairs.first.offset() + ", and for "
                                        + pairs.paired
                                        + " of them a transaction began between the fetch and the commit.";
                                result.add(
                                        isOneForOne && pairs.paired >= ENOUGH_PAIRS,
                                        pairs.first.finding(
                                                FindingKind.OFFSETS_OUTSIDE_TRANSACTION,
                                                evidence,
                                                pairs.first.offset()));
                            }
                        }));
    }

    /** The changes of one request have one time. */
    private static void pair(Producer producer, OffsetChange change, long fetchedAt) {
        Pairs pairs = producer.byGroup.computeIfAbsent(change.commit().groupId(), () -> new Pairs(change));
        pairs.readsOutput |= producer.topics.get(change.partition().topic()) != null;
        if (change.time() == pairs.lastCommitAt) {
            return;
        }
        pairs.commits++;
        if (producer.beganAt > Math.max(fetchedAt, pairs.lastCommitAt)) {
            pairs.paired++;
        }
        pairs.lastCommitAt = change.time();
    }
}
