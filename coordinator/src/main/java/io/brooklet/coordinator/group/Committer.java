package io.brooklet.coordinator.group;

import io.brooklet.coordinator.membership.Rights;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * On whose terms offsets are committed.
 *
 * @param knowsEpochs whether the request's version came with the newer protocols, and has their error codes
 * @param transaction the producer whose transaction the offsets are part of, if any
 * @param guard is asked in the step that would write them, and returns {@code NONE} to allow that
 * @param rights it must be allowed to read a topic to commit for it
 */
public record Committer(
        boolean knowsEpochs, @Nullable ProducerEpoch transaction, Supplier<ErrorCode> guard, Rights rights) {
    public static Committer plain(boolean knowsEpochs, Rights rights) {
        return new Committer(knowsEpochs, null, () -> ErrorCode.NONE, rights);
    }
}
