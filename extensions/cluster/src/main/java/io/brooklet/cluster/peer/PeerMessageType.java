package io.brooklet.cluster.peer;

import java.io.IOException;
import java.util.List;

/** The API keys of the peer protocol. The numbers are sent on the wire, and must not change. */
public enum PeerMessageType {
    HANDSHAKE(1),
    RESPONSE(2),
    REJECTION(3),
    STATUS(10),
    TRANSFER_LEADERSHIP(11),
    ADMIN_REQUEST(12),
    REQUEST_VOTE(20),
    APPEND_ENTRIES(21),
    INSTALL_SNAPSHOT(22),
    START_ELECTION(23),
    LIST_OFFSETS(30),
    FETCH_SNAPSHOT(31),
    CATCH_UP(32),
    METADATA_END(40),
    CHANGE_METADATA(41),
    AWAIT_METADATA(42),
    ADD_PARTITIONS_TO_TXN(50),
    WRITE_MARKER(51),
    INITIALIZE_SHARES(60),
    ACQUIRE(61),
    ACKNOWLEDGE(62),
    RELEASE(63),
    DESCRIBE_SHARES(64),
    RESET_SHARES(65),
    DELETE_SHARES(66),
    WAKE(67),
    APPEND(68),
    RELEASE_UNSENT(69),
    APPEND_IF_NEXT(70),
    READ_PAGE(72);

    private static final List<PeerMessageType> ALL = List.of(values());

    final int code;

    PeerMessageType(int code) {
        this.code = code;
    }

    static PeerMessageType of(int code) throws IOException {
        for (PeerMessageType type : ALL) {
            if (type.code == code) {
                return type;
            }
        }
        throw new IOException("it sent something that no node of this release sends");
    }
}
