package io.brooklet.cli.client.command;

/** Part of the input is no record. The message is a clause that says why. */
public final class BadInput extends Exception {
    public BadInput(String reason) {
        super(reason);
    }
}
