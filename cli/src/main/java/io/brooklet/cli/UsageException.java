package io.brooklet.cli;

/** The command line makes no sense. The message is one sentence with the cause and the fix. */
final class UsageException extends RuntimeException {
    UsageException(String message) {
        super(message);
    }
}
