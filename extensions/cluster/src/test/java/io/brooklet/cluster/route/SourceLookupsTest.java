package io.brooklet.cluster.route;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.broker.partition.Partition;
import io.brooklet.coordinator.sharepartition.ShareLogs.Batch;
import io.brooklet.coordinator.sharepartition.ShareLogs.BatchRange;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.Uuid;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SourceLookupsTest {
    private static final TopicIdPartition ID = new TopicIdPartition(new Uuid(1, 1), 0);
    private static final List<Batch> BATCHES =
            List.of(new Batch(10, 19, 100, false), new Batch(20, 29, 100, true), new Batch(30, 39, 100, false));

    private final SourceLookups lookups = new SourceLookups(new SourceLookups.Answers(
            Map.of(ID, new Partition.Offsets(5, 50, 60)),
            Map.of(ID, new SourceLookups.Listing(10, true, Result.ok(new BatchRange(5, BATCHES, 400)))),
            Map.of()));

    @Test
    void aListingAnswersALookupThatAnotherMemberHasMovedOn() {
        assertThat(lookups.read(ID, 25, 35, 1_000, true))
                .isEqualTo(Result.ok(new BatchRange(5, BATCHES.subList(1, 3), 300)));
        assertThat(lookups.read(ID, 10, 20, 1_000, true))
                .isEqualTo(Result.ok(new BatchRange(5, BATCHES.subList(0, 1), 400)));
        assertThat(lookups.read(ID, 10, 40, 1, true))
                .isEqualTo(Result.ok(new BatchRange(5, BATCHES.subList(0, 1), 400)));
        assertThat(lookups.read(ID, 50, 70, 1_000, true)).isEqualTo(Result.ok(new BatchRange(5, List.of(), 0)));
        assertThat(lookups.misses().isEmpty()).isTrue();
    }

    /** The coordinator would archive the records below a listing's first batch, as if compaction had removed them. */
    @Test
    void aLookupOutsideTheListingFindsNothingAndIsNoted() {
        assertThat(List.of(
                        lookups.read(ID, 9, 40, 1_000, true),
                        lookups.read(ID, 40, 50, 1_000, true),
                        lookups.read(ID, 10, 40, 1_000, false)))
                .containsOnly(Result.ok(new BatchRange(0, List.of(), 0)));
        assertThat(lookups.misses().batches())
                .map(SourceLookups.BatchLookup::offset)
                .containsExactly(9L, 40L, 10L);
    }
}
