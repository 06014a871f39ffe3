package io.brooklet.coordinator.streams;

import io.brooklet.wire.api.StreamsGroupHeartbeatResponse.Status;

/** The status codes of a StreamsGroupHeartbeat response. */
enum StatusCode {
    STALE_TOPOLOGY(0),
    MISSING_SOURCE_TOPICS(1),
    INCORRECTLY_PARTITIONED_TOPICS(2),
    MISSING_INTERNAL_TOPICS(3),
    SHUTDOWN_APPLICATION(4),
    ASSIGNMENT_DELAYED(5),
    MISSING_CLIENT_TAGS(6);

    /** A topology can name more topics than one of the protocol's strings can hold. */
    private static final int MAX_DETAIL_LENGTH = 4_000;

    private final byte code;

    StatusCode(int code) {
        this.code = (byte) code;
    }

    Status withDetail(String detail) {
        return new Status(
                code, detail.length() <= MAX_DETAIL_LENGTH ? detail : detail.substring(0, MAX_DETAIL_LENGTH) + "...");
    }
}
