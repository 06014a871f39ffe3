package io.brooklet.coordinator.group;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * On whose terms offsets are committed.
 *
 * @param groupIsGone what a member is told if its group does not exist
 * @param transaction the producer whose transaction the offsets are part of, if any
 * @param guard is asked in the step that would write them, and returns {@code NONE} to allow that
 */
public record Committer(ErrorCode groupIsGone, @Nullable ProducerEpoch transaction, Supplier<ErrorCode> guard) {
    public static Committer plain(ErrorCode groupIsGone) {
        return new Committer(groupIsGone, null, () -> ErrorCode.NONE);
    }
}
