package io.brooklet.cluster.peer;

/** A node's term in a Raft group, and the last entry of its log. */
public record Position(long term, long lastTerm, long lastIndex) {
    public static final Position START = new Position(0, 0, -1);
    public static final Codec<Position> CODEC = Codec.of(
            Codec.LONG, Position::term, Codec.LONG, Position::lastTerm, Codec.LONG, Position::lastIndex, Position::new);

    /** Whether Raft would take this log for newer than one that ends with that entry. */
    public boolean isPast(long entryTerm, long entryIndex) {
        return lastTerm != entryTerm ? lastTerm > entryTerm : lastIndex > entryIndex;
    }

    /** The higher term, with the newer log. */
    public Position max(Position other) {
        Position newer = isPast(other.lastTerm, other.lastIndex) ? this : other;
        return new Position(Math.max(term, other.term), newer.lastTerm, newer.lastIndex);
    }
}
