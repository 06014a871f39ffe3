package io.brooklet.cli;

/** An invalid command line. The message is one sentence with the cause and the fix. */
final class UsageException extends RuntimeException {
    UsageException(String message) {
        super(message);
    }
}
