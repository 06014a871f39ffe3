package io.brooklet.harness.chaos;

import io.brooklet.wire.api.ApiKey;
import java.util.List;
import java.util.Locale;

/** The kinds of fault. The text of each is its name in {@code brooklet.chaos.kinds}. */
public enum ChaosKind {
    LOST_REPLY,
    CLOSED_CONNECTION,
    RETRIABLE_ERROR,
    SLOW_REPLY,
    LEADER_MOVE,
    COORDINATOR_MOVE,
    REBALANCE,
    THROTTLE,
    SMALL_FETCH,
    ABORTED_TRANSACTION,
    OFFSET_GAP,
    CONSUMER_KILL;

    /**
     * Those that a request of the API can meet, with the more frequent ones repeated. Clients send Metadata requests and heartbeats by the
     * clock, so those meet none. A JoinGroup whose response is lost would leave a member that nobody knows of until its session ended,
     * and kafkajs gives up on an InitProducerId whose connection closes.
     */
    static List<ChaosKind> of(ApiKey api) {
        return switch (api) {
            case PRODUCE ->
                List.of(
                        LOST_REPLY,
                        LOST_REPLY,
                        CLOSED_CONNECTION,
                        RETRIABLE_ERROR,
                        LEADER_MOVE,
                        SLOW_REPLY,
                        THROTTLE,
                        ABORTED_TRANSACTION,
                        ABORTED_TRANSACTION,
                        OFFSET_GAP,
                        OFFSET_GAP);
            case FETCH ->
                List.of(
                        SMALL_FETCH,
                        SMALL_FETCH,
                        SMALL_FETCH,
                        REBALANCE,
                        REBALANCE,
                        LOST_REPLY,
                        LEADER_MOVE,
                        SLOW_REPLY,
                        THROTTLE);
            case LIST_OFFSETS -> List.of(LEADER_MOVE, CLOSED_CONNECTION, SLOW_REPLY);
            case OFFSET_COMMIT, TXN_OFFSET_COMMIT ->
                List.of(LOST_REPLY, CLOSED_CONNECTION, RETRIABLE_ERROR, COORDINATOR_MOVE, SLOW_REPLY, REBALANCE);
            case OFFSET_FETCH, ADD_PARTITIONS_TO_TXN, ADD_OFFSETS_TO_TXN, END_TXN ->
                List.of(LOST_REPLY, CLOSED_CONNECTION, RETRIABLE_ERROR, COORDINATOR_MOVE, SLOW_REPLY);
            case JOIN_GROUP, INIT_PRODUCER_ID -> List.of(RETRIABLE_ERROR, COORDINATOR_MOVE, SLOW_REPLY);
            case SYNC_GROUP, FIND_COORDINATOR, SHARE_ACKNOWLEDGE -> List.of(SLOW_REPLY);
            default -> List.of();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
