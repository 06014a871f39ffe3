package io.brooklet.cli.staging;

/** An import or a rebuild has failed. The message says why, and what to do next. */
public final class ImportException extends RuntimeException {
    public ImportException(String message) {
        super(message);
    }
}
