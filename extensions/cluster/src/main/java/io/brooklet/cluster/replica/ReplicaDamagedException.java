package io.brooklet.cluster.replica;

import java.io.IOException;

/** This node's copy of a partition is damaged or lacks records, and only another node's can mend it. */
public final class ReplicaDamagedException extends IOException {
    private static final long serialVersionUID = 1;

    ReplicaDamagedException(String message) {
        super(message);
    }
}
