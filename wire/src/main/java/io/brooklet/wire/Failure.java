package io.brooklet.wire;

import org.jspecify.annotations.Nullable;

/** An expected refusal: Kafka's code for the client, and a sentence for the person behind it. */
public record Failure(ErrorCode code, String message) {
    /** {@code NONE} stands for no failure. */
    public static ErrorCode codeOf(@Nullable Failure failure) {
        return failure == null ? ErrorCode.NONE : failure.code;
    }
}
