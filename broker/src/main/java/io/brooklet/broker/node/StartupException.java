package io.brooklet.broker.node;

import org.jspecify.annotations.Nullable;

/** The broker did not start, and has let go of all it took. The message is one sentence with the cause and the fix. */
public final class StartupException extends RuntimeException {
    public StartupException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
