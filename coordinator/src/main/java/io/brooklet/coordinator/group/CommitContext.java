package io.brooklet.coordinator.group;

import io.brooklet.coordinator.membership.TopicPermissions;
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
public record CommitContext(
        boolean knowsEpochs, @Nullable ProducerEpoch transaction, Supplier<ErrorCode> guard, TopicPermissions rights) {
    public static CommitContext plain(boolean knowsEpochs, TopicPermissions rights) {
        return new CommitContext(knowsEpochs, null, () -> ErrorCode.NONE, rights);
    }
}
