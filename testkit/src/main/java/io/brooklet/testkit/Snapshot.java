package io.brooklet.testkit;

/** A broker's saved state, to {@linkplain Brooklet#restore(Snapshot) restore} any number of times until it closes. */
public final class Snapshot {
    private final Brooklet owner;
    private final int id;

    Snapshot(Brooklet owner, int id) {
        this.owner = owner;
        this.id = id;
    }

    int idIn(Brooklet broker) {
        if (!owner.equals(broker)) {
            throw new IllegalArgumentException("The snapshot was taken of another broker, " + owner + ".");
        }
        return id;
    }
}
