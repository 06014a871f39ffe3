package io.brooklet.broker.request;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicPartition;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Serves one API, whose requests are of type {@code Q}. */
public interface ApiHandler<Q extends Message> {

    /**
     * The error that refuses all of the request, or {@code NONE}. It is asked before {@link #handle}, if the broker has
     * ACLs. A handler whose items are allowed or refused one by one asks {@link Request#access} about each instead.
     */
    default ErrorCode authorize(Request request, Q body) {
        return ErrorCode.NONE;
    }

    /** An expected failure is an error code in the response. The future fails only for a bug. */
    CompletableFuture<? extends Message> handle(Request request, Q body);

    /** The response that fails the whole request, with the error where this API's clients look for it. */
    Message errorResponse(Q body, ErrorCode error);

    /** The partitions that the request names, for interceptors. See {@link RequestPartitions}. */
    default List<TopicPartition> partitionsOf(Q body, TopicCatalog catalog) {
        return List.of();
    }

    /** The group member that sent the request, or null if it is not of a kind that members send. */
    default @Nullable GroupMemberRef memberOf(Q body) {
        return null;
    }

    /** Fails the whole request. An API whose clients put unrelated partitions in one request fails only the chosen ones. */
    default CompletableFuture<? extends Message> handleWithError(
            Request request, Q body, PartitionErrorInjection partial) {
        return completedFuture(errorResponse(body, partial.error()));
    }

    /** A handler that never has to wait. */
    interface Immediate<Q extends Message> extends ApiHandler<Q> {
        Message answer(Request request, Q body);

        @Override
        default CompletableFuture<? extends Message> handle(Request request, Q body) {
            return completedFuture(answer(request, body));
        }
    }
}
