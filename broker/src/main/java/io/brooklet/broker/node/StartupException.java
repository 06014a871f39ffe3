package io.brooklet.broker.node;

import org.jspecify.annotations.Nullable;

/** The broker could not start, and has released its ports and folders. The message gives the cause and the fix. */
public final class StartupException extends RuntimeException {
    public StartupException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
