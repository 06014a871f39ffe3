package io.brooklet.broker.request;

import io.brooklet.wire.WireWriter;

/** How a handled request ends: with a response, with none (as for acks=0), or with the connection closed. */
public sealed interface RequestOutcome {

    /** Sends the header and body. The connection takes over the file slices in them. */
    record Reply(WireWriter encoded) implements RequestOutcome {}

    record Silence() implements RequestOutcome {}

    /**
     * Closes the connection.
     *
     * @param reason completes "Closed the connection, because ..."
     * @param wanted whether an interceptor asked for it, or the log has already told the cause, so that nobody needs a warning
     */
    record Disconnect(String reason, boolean wanted) implements RequestOutcome {
        public Disconnect(String reason) {
            this(reason, false);
        }
    }
}
