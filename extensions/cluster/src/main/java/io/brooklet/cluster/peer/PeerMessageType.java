package io.brooklet.cluster.peer;

import java.io.IOException;
import java.util.List;

/** The API keys of the peer protocol. The numbers are sent on the wire, and must not change. */
public enum PeerMessageType {
    GREETING(1),
    ANSWER(2),
    REFUSAL(3),
    STATUS(10),
    HAND_OVER(11),
    REQUEST_VOTE(20),
    APPEND_ENTRIES(21),
    INSTALL_SNAPSHOT(22),
    START_ELECTION(23),
    INVENTORY(30),
    COPY(31),
    METADATA_END(40),
    CHANGE_METADATA(41),
    AWAIT_METADATA(42),
    ENROL(50),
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
    GIVE_BACK(69);

    private static final List<PeerMessageType> ALL = List.of(values());

    final int code;

    PeerMessageType(int code) {
        this.code = code;
    }

    static PeerMessageType of(int code) throws IOException {
        for (PeerMessageType subject : ALL) {
            if (subject.code == code) {
                return subject;
            }
        }
        throw new IOException("it sent something that no node of this release sends");
    }
}
