package io.brooklet.harness.fault;

import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestOutcome;
import io.brooklet.wire.Message;
import io.brooklet.wire.WireWriter;

/** Ends a request with a closed connection in place of its response. A reason completes "Closed the connection, because ...". */
public final class LostResponses {
    /** Stands for the response that is not sent. */
    private static final Message NONE = (out, version) -> {};

    private LostResponses() {}

    public static Message disconnect(Request request, String reason) {
        request.insteadOfReplying(new RequestOutcome.Disconnect(reason, /* wanted= */ true));
        return NONE;
    }

    /** The same for a request that has been handled. */
    public static Message lose(Request request, Message response, String reason) {
        discard(request, response);
        return disconnect(request, reason);
    }

    /** Releases the files that a response holds. */
    public static void discard(Request request, Message response) {
        request.encode(response).splices().forEach(WireWriter.Splice::discard);
    }
}
