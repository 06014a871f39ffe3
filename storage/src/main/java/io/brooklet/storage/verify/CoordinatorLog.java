package io.brooklet.storage.verify;

import io.brooklet.wire.ProducerEpoch;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks up the outcomes of one partition's transactions in the transaction coordinator's log. */
public interface CoordinatorLog {
    /** Null unless the log has every transaction of the producer's epoch. */
    @Nullable
    Outcomes outcomesOf(ProducerEpoch producer) throws IOException;

    /**
     * The decided transactions that included the partition.
     *
     * @param commits whether each was committed, oldest first
     * @param onePerEpoch whether the producer raises its epoch with every transaction
     */
    record Outcomes(List<Boolean> commits, boolean onePerEpoch) {}
}
