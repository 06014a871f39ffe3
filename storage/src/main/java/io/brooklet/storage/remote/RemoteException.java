package io.brooklet.storage.remote;

import java.io.IOException;

/** The remote tier has failed, and the local disk has not. The message is a sentence for a person. */
public final class RemoteException extends IOException {

    public RemoteException(String message) {
        super(message);
    }

    RemoteException(IOException cause) {
        super(cause.getMessage(), cause);
    }

    static RemoteException damaged(String key, String problem) {
        return new RemoteException("The remote object " + key + " cannot be used, because " + problem
                + ": restore it, or pass over its records with DeleteRecords.");
    }
}
