package io.brooklet.compat.history;

import io.brooklet.compat.history.Anomaly.Kind;
import java.util.Collections;
import java.util.List;

/** Bugs that the proxy lends to a sound broker, each with the anomalies that must give it away. */
enum PlantedBug {
    ACKNOWLEDGES_WHAT_IT_DID_NOT_STORE(BugInjector.swallowingBatches(), Kind.LOST, Kind.TORN),
    ABORTS_WHEN_ASKED_TO_COMMIT(BugInjector.abortingCommits(), Kind.LOST),
    STORES_A_RECORD_IN_PLACE_OF_THE_NEXT(
            BugInjector.editingBatches(values -> values.set(1, values.get(0))), Kind.DUPLICATED),
    STORES_A_BATCH_BACKWARDS(BugInjector.editingBatches(Collections::reverse), Kind.REORDERED),
    GARBLES_A_RECORD(BugInjector.editingBatches(values -> values.set(0, -values.get(0))), Kind.UNWRITTEN_READ),
    ACKNOWLEDGES_THE_WRONG_OFFSET(BugInjector.shiftingAcknowledgements(), Kind.INCONSISTENT_OFFSET),
    LEAVES_OUT_THE_ABORTED_LIST(BugInjector.droppingAbortedLists(), Kind.ABORTED_READ),
    FETCHES_PAST_THE_LAST_STABLE_OFFSET(BugInjector.ignoringIsolation(), Kind.PREMATURE_READ),
    LEAVES_A_BATCH_OUT_OF_A_FETCH(BugInjector.droppingFetchedBatches(), Kind.SKIPPED),
    COMMITS_STALE_GROUP_OFFSETS(BugInjector.loweringGroupOffsets(), Kind.COPIED_TWICE, Kind.TORN_OFFSETS),
    LEAVES_A_FENCED_TRANSACTION_OPEN(BugInjector.fencingTheWrongId(), Kind.STUCK);

    final Tampering tampering;
    final List<Kind> symptoms;

    PlantedBug(Tampering tampering, Kind... symptoms) {
        this.tampering = tampering;
        this.symptoms = List.of(symptoms);
    }
}
