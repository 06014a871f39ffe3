package io.brooklet.storage;

import java.io.IOException;

/** The data folder cannot be used. The message is one sentence for a person, with the cause and the fix. */
public final class UnusableFolderException extends IOException {
    UnusableFolderException(String message) {
        super(message);
    }

    UnusableFolderException(String message, Throwable cause) {
        super(message, cause);
    }
}
