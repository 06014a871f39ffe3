package io.brooklet.cluster.peer;

import java.util.Optional;

/**
 * The response to a {@link PeerHandshake}: whether the node is a cluster member, and what a joining node needs.
 *
 * @param baseEpoch the leader epoch of Raft term 0
 * @param position in the metadata's Raft group, while the node runs it
 */
public record MembershipState(Kind kind, String clusterId, int baseEpoch, Optional<RaftPosition> position) {
    static final Codec<MembershipState> CODEC = Codec.ofRecord(
            MembershipState.class, Codec.byName(Kind.class), Codec.TEXT, Codec.INT, RaftPosition.CODEC.optional());

    /** What the node's data folder holds. The names are part of the peer protocol. */
    public enum Kind {
        NOTHING,
        /** The logs of a broker that has run standalone. */
        OWN_DATA,
        MEMBERSHIP
    }

    boolean isMemberOf(String cluster) {
        return kind == Kind.MEMBERSHIP && clusterId.equals(cluster);
    }
}
