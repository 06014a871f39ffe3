package io.brooklet.cluster.replica;

import java.io.IOException;

/** This node's replica of a partition is corrupt or lacks records, and must be replaced with a peer's copy. */
public final class ReplicaDamagedException extends IOException {
    private static final long serialVersionUID = 1;

    ReplicaDamagedException(String message) {
        super(message);
    }
}
