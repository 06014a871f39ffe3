package io.brooklet.broker.request;

import io.brooklet.wire.WireWriter;

/** What a connection does when a request has been handled. */
public sealed interface Response {

    /** Sends the header and body. The connection takes over the file slices in them. */
    record Reply(WireWriter encoded) implements Response {}

    record Silence() implements Response {}

    /**
     * Closes the connection.
     *
     * @param reason completes "Closed the connection, because ..."
     * @param wanted whether a test asked for it, or the log has already told the cause, so that nobody needs a warning
     */
    record Disconnect(String reason, boolean wanted) implements Response {
        public Disconnect(String reason) {
            this(reason, false);
        }
    }
}
