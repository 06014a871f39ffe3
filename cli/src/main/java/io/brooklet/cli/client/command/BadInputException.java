package io.brooklet.cli.client.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** An input line cannot be parsed as a record. The message is a clause that says why. */
public final class BadInputException extends Exception {
    public BadInputException(String reason) {
        super(reason);
    }

    /** A blank line that fails to parse has no data to lose, so it is skipped. */
    public void rethrowUnlessBlank(byte[] line) throws BadInputException {
        if (!new String(line, ISO_8859_1).isBlank()) {
            throw this;
        }
    }
}
