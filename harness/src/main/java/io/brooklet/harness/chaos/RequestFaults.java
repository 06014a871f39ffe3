package io.brooklet.harness.chaos;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.request.GroupMemberRef;
import io.brooklet.broker.request.PartitionErrorInjection;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.broker.simulation.SimulatedBrokers;
import io.brooklet.harness.fault.LostResponses;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.Printable;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.EndTxnRequest;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.FetchResponse;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.api.ProduceResponse;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Handles one request, with the fault that the schedule has for it. It runs on the request's event loop. */
record RequestFaults(
        ChaosRun run,
        Rebalances rebalances,
        Coordinators coordinators,
        @Nullable SimulatedBrokers brokers,
        Consumer<Request> beforeFault,
        Request request,
        RequestInterceptor.Chain next) {
    private static final int MIN_DELAY_MS = 20;
    private static final int MAX_DELAY_MS = 120;

    /** A Fetch counts only if it has records, since the others come by the clock. Reading has no effect, so it can be done again. */
    CompletableFuture<? extends Message> handle(Message body) {
        if (!(body instanceof FetchRequest fetch)) {
            ChaosSchedule.Due due = nextFault(body);
            return due == null ? next.handle(request, body) : apply(due, body);
        }
        return next.handle(request, fetch).thenCompose(response -> {
            ChaosSchedule.Due due = hasRecords(response) ? nextFault(fetch) : null;
            if (due == null) {
                return completedFuture(response);
            }
            LostResponses.discard(request, response);
            return apply(due, fetch.withMaxWaitMs(0)).thenApply(Message.class::cast);
        });
    }

    private ChaosSchedule.@Nullable Due nextFault(Message body) {
        var possible = new PossibleFaults(request, body, coordinators.partitions(), rebalances);
        ChaosSchedule.Due due = run.schedule.next(request.clientId(), request.api(), possible::includes);
        return due == null || possible.spares(due.kind()) ? null : due;
    }

    private CompletableFuture<? extends Message> apply(ChaosSchedule.Due due, Message body) {
        beforeFault.accept(request);
        int delayMs = MIN_DELAY_MS + due.variant() % (MAX_DELAY_MS - MIN_DELAY_MS + 1);
        return switch (due.kind()) {
            case LOST_REPLY ->
                noted(
                        due,
                        "",
                        next.handle(request, body)
                                .thenApply(response -> LostResponses.lose(request, response, "chaos lost its reply")));
            case CLOSED_CONNECTION ->
                noted(due, "", completedFuture(LostResponses.disconnect(request, "chaos dropped it")));
            case RETRIABLE_ERROR -> retriableError(due, body);
            case SLOW_REPLY ->
                noted(
                        due,
                        delayMs + " ms",
                        request.connection().after(delayMs).thenCompose(late -> next.handle(request, body)));
            case LEADER_MOVE, COORDINATOR_MOVE -> move(due, body);
            case REBALANCE -> {
                String groupId = requireNonNull(rebalances.groupOf(request, body));
                yield rebalances.start(groupId, coordinators.groups(), request)
                        ? noted(due, "group " + Printable.of(groupId), next.handle(request, body))
                        : next.handle(request, body);
            }
            case THROTTLE ->
                noted(
                        due,
                        delayMs + " ms",
                        next.handle(request, body).thenApply(response -> throttled(response, delayMs)));
            case SMALL_FETCH -> noted(due, "one batch", next.handle(request, ((FetchRequest) body).withMaxBytes(1)));
            case ABORTED_TRANSACTION ->
                next.handle(request, body).thenApply(response -> {
                    ExtraBatches.of(request, body, coordinators.partitions())
                            .abortCopy(response)
                            .ifPresent(where -> note(due, where));
                    return response;
                });
            case OFFSET_GAP -> {
                ExtraBatches.of(request, body, coordinators.partitions())
                        .leaveGap()
                        .ifPresent(where -> note(due, where));
                yield next.handle(request, body);
            }
            case CONSUMER_KILL ->
                throw new IllegalArgumentException("A kill has no place in the schedule of requests.");
        };
    }

    /** With acks=all, a write that the followers were too slow to confirm is in the leader's log all the same. */
    private CompletableFuture<? extends Message> retriableError(ChaosSchedule.Due due, Message body) {
        if (!(body instanceof ProduceRequest)) {
            return refuse(due, body, ErrorCode.COORDINATOR_LOAD_IN_PROGRESS);
        }
        if (due.variant() % 3 > 0) {
            return refuse(due, body, ErrorCode.NOT_ENOUGH_REPLICAS);
        }
        return noted(
                due,
                ErrorCode.REQUEST_TIMED_OUT + " after the append",
                next.handle(request, body)
                        .thenApply(stored -> request.handler().errorResponse(body, ErrorCode.REQUEST_TIMED_OUT)));
    }

    /** A single broker answers as it would if the leader had moved away and back. */
    private CompletableFuture<? extends Message> move(ChaosSchedule.Due due, Message body) {
        boolean isLeader = due.kind() == ChaosKind.LEADER_MOVE;
        LeaderMove move =
                brokers == null ? null : LeaderMove.start(brokers, partitionOf(body, isLeader), due.variant());
        if (move == null) {
            if (body instanceof OffsetCommitRequest && PossibleFaults.isJavaClient(request)) {
                // The client is about to disconnect. The commits behind this one must not overwrite those on its next
                // connection.
                request.closeAfterReply("chaos moved its coordinator");
            }
            return refuse(due, body, isLeader ? ErrorCode.NOT_LEADER_OR_FOLLOWER : ErrorCode.NOT_COORDINATOR);
        }
        return noted(
                due,
                move.partition() + " to broker " + move.brokerId(),
                move.done()
                        .thenComposeAsync(
                                moved -> next.handle(request, body),
                                request.connection().eventLoop()));
    }

    /** The first that the request names, or the one whose leader is its coordinator. */
    private @Nullable TopicPartition partitionOf(Message body, boolean isNamed) {
        if (isNamed) {
            return request.handler().partitionsOf(body, coordinators.partitions()).stream()
                    .findFirst()
                    .orElse(null);
        }
        GroupMemberRef member = request.handler().memberOf(body);
        if (member != null) {
            return coordinators.groups().partitionOf(member.groupId());
        }
        return body instanceof EndTxnRequest end
                ? coordinators.transactions().partitionOf(end.transactionalId())
                : null;
    }

    /** The error takes a moment, as over a network, so that a client which pipelines has sent its next requests. */
    private CompletableFuture<? extends Message> refuse(ChaosSchedule.Due due, Message body, ErrorCode error) {
        return noted(
                due,
                error.name(),
                request.connection()
                        .after(MIN_DELAY_MS)
                        .thenCompose(late -> body instanceof ProduceRequest
                                ? request.handler()
                                        .handleWithError(
                                                request,
                                                body,
                                                new PartitionErrorInjection(
                                                        error, any -> true, coordinators.partitions(), next))
                                        .thenApply(Message.class::cast)
                                : completedFuture(request.handler().errorResponse(body, error))));
    }

    private Message throttled(Message response, int forMs) {
        request.throttle(forMs);
        return response instanceof FetchResponse fetched
                ? fetched.withThrottleTimeMs(forMs)
                : ((ProduceResponse) response).withThrottleTimeMs(forMs);
    }

    private <T> T noted(ChaosSchedule.Due due, String detail, T response) {
        note(due, detail);
        return response;
    }

    private void note(ChaosSchedule.Due due, String detail) {
        run.note(due.kind(), request, request.api().info().title() + " " + due.requestNumber(), detail);
    }

    private static boolean hasRecords(Message response) {
        return response instanceof FetchResponse fetched
                && fetched.responses().stream()
                        .flatMap(topic -> topic.partitions().stream())
                        .anyMatch(
                                data -> data.records() != null && data.records().sizeBytes() > 0);
    }
}
