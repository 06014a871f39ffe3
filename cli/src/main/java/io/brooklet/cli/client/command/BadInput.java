package io.brooklet.cli.client.command;

/** Part of the input is no record. The message is a clause that says why. */
final class BadInput extends Exception {
    BadInput(String reason) {
        super(reason);
    }
}
