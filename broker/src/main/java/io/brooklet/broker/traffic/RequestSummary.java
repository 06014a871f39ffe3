package io.brooklet.broker.traffic;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ApiKey;
import java.util.List;

/**
 * A summary of one request, in its connection's trace.
 *
 * @param durationNanos until its response was ready, or so far if it is pending
 * @param errors the codes in its response, other than {@code NONE}
 * @param topics the topics and partitions that those errors are about
 * @param disconnected whether the broker closed the connection in place of a response
 * @param pending whether it is delayed, as a Fetch is until records come
 */
public record RequestSummary(
        long startedAtMs,
        ApiKey api,
        int version,
        long durationNanos,
        List<ErrorCode> errors,
        List<String> topics,
        boolean disconnected,
        boolean pending) {}
