package io.brooklet.coordinator.sharepartition;

import io.brooklet.wire.MalformedException;
import java.util.stream.Stream;

/**
 * The stored delivery state of a record in a share-partition.
 *
 * @param count its completed deliveries, or 0 once it is accepted or archived
 */
record RecordDeliveryState(State state, int count) {
    static final RecordDeliveryState NEW = new RecordDeliveryState(State.AVAILABLE, 0);
    static final RecordDeliveryState ACCEPTED = new RecordDeliveryState(State.ACCEPTED, 0);
    static final RecordDeliveryState ARCHIVED = new RecordDeliveryState(State.ARCHIVED, 0);

    /** With the numbers that Kafka stores. */
    enum State {
        AVAILABLE(0),
        ACCEPTED(2),
        /** On its way to the dead-letter topic. */
        ARCHIVING(3),
        ARCHIVED(4);

        final byte stored;

        State(int stored) {
            this.stored = (byte) stored;
        }

        static State of(byte stored) {
            return Stream.of(values())
                    .filter(state -> state.stored == stored)
                    .findAny()
                    .orElseThrow(
                            () -> new MalformedException("a share group's record has the unknown state " + stored));
        }
    }

    boolean isFinished() {
        return state == State.ACCEPTED || state == State.ARCHIVED;
    }
}
