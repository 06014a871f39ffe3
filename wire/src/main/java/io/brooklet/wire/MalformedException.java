package io.brooklet.wire;

/** Bytes from a client or a file do not follow the layout that they claim. */
public final class MalformedException extends RuntimeException {
    public MalformedException(String message) {
        super(message);
    }

    public MalformedException(String message, Throwable cause) {
        super(message, cause);
    }
}
