package io.brooklet.harness.finding;

import io.brooklet.harness.journal.BoundedMap;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Uuid;
import java.nio.charset.StandardCharsets;

/** Remembers the partition of each recent key, to find one that goes to another. */
final class SplitKeyDetector {
    private static final int MAX_KEYS = 10_000;

    private final FindingTally tally;
    private final BoundedMap<Key, Placement> placements = new BoundedMap<>(MAX_KEYS);

    private record Key(Uuid topicId, Bytes key) {}

    private record Placement(String clientId, int partition, long offset) {}

    SplitKeyDetector(FindingTally tally) {
        this.tally = tally;
    }

    void onStored(String clientId, ProducedBatch batch, long baseOffset) {
        // In Kafka Streams' own topics, a record's partition is that of its task.
        if (batch.partition().topic().endsWith("-changelog")
                || batch.partition().topic().endsWith("-repartition")) {
            return;
        }
        long offset = baseOffset;
        for (ProducedBatch.Digest record : batch.records()) {
            Bytes key = record.key();
            if (key != null) {
                var now = new Placement(clientId, batch.partition().partition(), offset);
                Placement before = placements.put(new Key(batch.topicId(), key), now);
                if (before != null && before.partition != now.partition) {
                    String evidence = "It sent the key "
                            + Printable.of(new String(key.toArray(), StandardCharsets.UTF_8)) + " to offset " + offset
                            + ". Client " + Printable.of(before.clientId) + " had sent that key to partition "
                            + before.partition
                            + ", at offset " + before.offset + ".";
                    tally.add(
                            true,
                            Finding.of(FindingKind.SPLIT_KEY, clientId, evidence)
                                    .at(batch.partition(), offset, before.offset));
                }
            }
            offset++;
        }
    }
}
