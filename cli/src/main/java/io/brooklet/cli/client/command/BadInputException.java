package io.brooklet.cli.client.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Part of the input is no record. The message is a clause that says why. */
public final class BadInputException extends Exception {
    public BadInputException(String reason) {
        super(reason);
    }

    /** A blank line that is no record holds nothing that could be lost, so it is skipped. */
    public void rethrowUnlessBlank(byte[] line) throws BadInputException {
        if (!new String(line, ISO_8859_1).isBlank()) {
            throw this;
        }
    }
}
