package io.brooklet.coordinator.policy;

import io.brooklet.wire.Bytes;

/** What a broker keeps of a SCRAM password (RFC 5802). It is enough to check a proof, and not enough to make one. */
public record ScramCredential(Bytes salt, int iterations, Bytes storedKey, Bytes serverKey) {
    /** The user name, and the protocol's code for the SCRAM mechanism. */
    public record Key(String user, byte mechanism) {}

    @Override
    public String toString() {
        return "Credential[iterations=" + iterations + "]";
    }
}
