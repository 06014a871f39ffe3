package io.brooklet.cluster.peer;

import java.io.IOException;

/** The peer rejected a request. Unlike after a timeout, the request is certain not to take effect later. */
public final class PeerRefusedException extends IOException {
    private static final long serialVersionUID = 1;

    public PeerRefusedException(String reason) {
        super(reason);
    }
}
