package io.brooklet.testkit;

/** A moment that its broker can {@linkplain Brooklet#restore(Snapshot) return to} any number of times. Closing the broker deletes it. */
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
