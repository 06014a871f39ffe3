package io.brooklet.coordinator.group;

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
 */
public record Committer(boolean knowsEpochs, @Nullable ProducerEpoch transaction, Supplier<ErrorCode> guard) {
    public static Committer plain(boolean knowsEpochs) {
        return new Committer(knowsEpochs, null, () -> ErrorCode.NONE);
    }
}
