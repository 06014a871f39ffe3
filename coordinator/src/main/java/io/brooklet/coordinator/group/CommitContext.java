package io.brooklet.coordinator.group;

import io.brooklet.coordinator.membership.TopicPermissions;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What an offset commit needs besides its request: its transaction, and the client's permissions.
 *
 * @param knowsEpochs whether the request's version supports member epochs and their error codes
 * @param transaction the producer whose transaction the offsets are part of, if any
 * @param guard is called in the step that writes the offsets, and returns {@code NONE} to allow the write
 * @param permissions the client must be allowed to read a topic to commit offsets for it
 */
public record CommitContext(
        boolean knowsEpochs,
        @Nullable ProducerEpoch transaction,
        Supplier<ErrorCode> guard,
        TopicPermissions permissions) {
    public static CommitContext plain(boolean knowsEpochs, TopicPermissions permissions) {
        return new CommitContext(knowsEpochs, null, () -> ErrorCode.NONE, permissions);
    }
}
