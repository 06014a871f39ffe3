package io.brooklet.cluster.replica;

import java.io.IOException;

/** This node's copy of a partition is damaged or lacks records, and only another node's can mend it. */
public final class UnfitException extends IOException {
    private static final long serialVersionUID = 1;

    UnfitException(String message) {
        super(message);
    }
}
