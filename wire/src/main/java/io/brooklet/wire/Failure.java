package io.brooklet.wire;

import org.jspecify.annotations.Nullable;

/** An expected error: a Kafka error code and its error message. */
public record Failure(ErrorCode code, String message) {
    /** {@code NONE} stands for no failure. */
    public static ErrorCode codeOf(@Nullable Failure failure) {
        return failure == null ? ErrorCode.NONE : failure.code;
    }
}
