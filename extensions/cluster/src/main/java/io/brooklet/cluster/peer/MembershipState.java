package io.brooklet.cluster.peer;

import java.util.List;

/**
 * Whether a node belongs to a cluster yet, and what a newcomer must know of that.
 *
 * @param baseEpoch the leader epoch of Raft's term 0
 * @param positions one for each Raft group, or none while those are not running
 */
public record MembershipState(Kind kind, String clusterId, int baseEpoch, List<RaftPosition> positions) {
    static final Codec<MembershipState> CODEC = Codec.of(
            Codec.byName(Kind.class),
            MembershipState::kind,
            Codec.TEXT,
            MembershipState::clusterId,
            Codec.INT,
            MembershipState::baseEpoch,
            RaftPosition.CODEC.list(),
            MembershipState::positions,
            MembershipState::new);

    /** What its data folder holds. */
    public enum Kind {
        NOTHING,
        /** The logs of a broker that has run alone. */
        OWN_DATA,
        MEMBERSHIP
    }

    boolean isMemberOf(String cluster) {
        return kind == Kind.MEMBERSHIP && clusterId.equals(cluster);
    }
}
