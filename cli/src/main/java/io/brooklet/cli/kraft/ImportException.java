package io.brooklet.cli.kraft;

/** An import cannot go on. The message says why, and what to do next. */
final class ImportException extends RuntimeException {
    ImportException(String message) {
        super(message);
    }
}
