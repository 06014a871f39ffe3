package io.brooklet.broker.api.transaction;

import io.brooklet.broker.request.Request;
import io.brooklet.wire.ErrorCode;

/** Maps PRODUCER_FENCED, which came with Kafka 2.7, to INVALID_PRODUCER_EPOCH for the request versions before that. */
final class FencingErrors {
    private FencingErrors() {}

    static ErrorCode inInitProducerId(ErrorCode error, Request request) {
        return since(4, error, request);
    }

    /** For AddPartitionsToTxn, AddOffsetsToTxn and EndTxn. */
    static ErrorCode inTransaction(ErrorCode error, Request request) {
        return since(2, error, request);
    }

    private static ErrorCode since(int firstVersion, ErrorCode error, Request request) {
        return error == ErrorCode.PRODUCER_FENCED && request.version() < firstVersion
                ? ErrorCode.INVALID_PRODUCER_EPOCH
                : error;
    }
}
