package io.brooklet.cluster.peer;

import java.io.IOException;

/** The other node has answered that it will not do this now. Unlike after other failures, it is known not to do it later. */
public final class PeerRefusedException extends IOException {
    private static final long serialVersionUID = 1;

    public PeerRefusedException(String reason) {
        super(reason);
    }
}
