package io.brooklet.cluster.peer;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.MalformedException;
import java.util.List;

/**
 * The first request on a peer connection. The response is the other node's {@link MembershipState}.
 *
 * @param clusterId empty unless the sender is a member
 * @param credentials a SASL/PLAIN message, or empty
 */
record PeerHandshake(int from, int to, List<Integer> voters, String clusterId, Bytes credentials) {
    static final int MAX_BYTES = 16 * 1024;

    private static final short VERSION = 2;

    static final Codec<PeerHandshake> CODEC = new Codec<>(
            in -> {
                short version = in.int16();
                if (version != VERSION) {
                    throw new MalformedException("it speaks version " + version + ", and this node " + VERSION
                            + ": stop every node, and upgrade them together");
                }
                return new PeerHandshake(
                        in.int32(), in.int32(), Codec.INT.list().read(in), Codec.TEXT.read(in), Codec.BYTES.read(in));
            },
            (out, handshake) -> {
                out.int16(VERSION);
                out.int32(handshake.from);
                out.int32(handshake.to);
                Codec.INT.list().write(out, handshake.voters);
                Codec.TEXT.write(out, handshake.clusterId);
                Codec.BYTES.write(out, handshake.credentials);
            });
}
