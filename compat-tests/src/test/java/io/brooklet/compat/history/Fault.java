package io.brooklet.compat.history;

/** The ways to cut a connection at a request. The replies to earlier requests get through first. */
enum Fault {
    /** The broker never sees the request. */
    LOST_REQUEST,
    /** The broker answers, and the client never sees the reply. */
    LOST_REPLY,
    /** The broker loses the connection while it works on the request, so the client's retry may overtake it. */
    HANG_UP,
    /** The broker gets the request after some of the client's later ones. */
    LATE_REQUEST;

    boolean reordersRequests() {
        return this == HANG_UP || this == LATE_REQUEST;
    }
}
