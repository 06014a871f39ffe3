package io.brooklet.harness.finding;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.GroupMemberRef;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.ConsumerGroupHeartbeatResponse;
import io.brooklet.wire.api.EndTxnRequest;
import io.brooklet.wire.api.EndTxnResponse;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.FetchResponse;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.JoinGroupResponse;
import io.brooklet.wire.api.LeaveGroupRequest;
import io.brooklet.wire.api.ListOffsetsRequest;
import io.brooklet.wire.api.OffsetFetchRequest;
import io.brooklet.wire.api.ProduceRequest;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Shows one node's requests to the detectors. It runs the faults itself, to see both what was applied and what the client was told. */
record FindingsInterceptor(FindingsRecorder recorder, Coordinators coordinators, RequestInterceptor faults)
        implements RequestInterceptor {
    @Override
    public CompletableFuture<? extends Message> intercept(Request request, Message body, Chain next) {
        return switch (request.api()) {
            case PRODUCE -> {
                var observer = new ProduceObserver(
                        recorder.detectors(), coordinators.partitions(), request, (ProduceRequest) body);
                yield observing(
                        faults.intercept(
                                request,
                                body,
                                (same, passed) -> observing(next.handle(same, passed), observer::onHandled)),
                        observer::onResponse);
            }
            case FETCH ->
                observing(
                        faults.intercept(request, body, next),
                        response -> onFetch(request, (FetchRequest) body, response));
            case OFFSET_COMMIT, TXN_OFFSET_COMMIT ->
                faults.intercept(request, body, (same, passed) -> commit(same, passed, next));
            case LIST_OFFSETS,
                    OFFSET_FETCH,
                    END_TXN,
                    JOIN_GROUP,
                    LEAVE_GROUP,
                    CONSUMER_GROUP_HEARTBEAT,
                    STREAMS_GROUP_HEARTBEAT ->
                faults.intercept(
                        request,
                        body,
                        (same, passed) ->
                                observing(next.handle(same, passed), response -> onHandled(same, passed, response)));
            default -> faults.intercept(request, body, next);
        };
    }

    @Override
    public void close() {
        recorder.onBrokerStop();
        faults.close();
    }

    private static CompletableFuture<Message> observing(
            CompletableFuture<? extends Message> response, Consumer<Message> observer) {
        return response.thenApply(ready -> {
            observer.accept(ready);
            return ready;
        });
    }

    private void onFetch(Request request, FetchRequest fetch, Message response) {
        if (response instanceof FetchResponse fetched
                && request.substitute() == null
                && !request.connection().closed().isDone()) {
            recorder.detectors().onFetch(request, FetchResult.allIn(fetch, fetched, coordinators.partitions()));
        }
    }

    private CompletableFuture<? extends Message> commit(Request request, Message body, Chain next) {
        Partitions partitions = coordinators.partitions();
        OffsetCommit commit = requireNonNull(OffsetCommit.of(body, partitions));
        Detectors detectors = recorder.detectors();
        return commit.fetchCurrent(coordinators.groups(), partitions)
                .thenCombine(next.handle(request, body), (previous, response) -> {
                    previous.keySet().retainAll(Set.copyOf(OffsetCommit.acceptedIn(response, partitions)));
                    detectors.onCommit(request, commit, previous, partitions);
                    return response;
                });
    }

    private void onHandled(Request request, Message body, Message response) {
        Detectors detectors = recorder.detectors();
        if (body instanceof ListOffsetsRequest) {
            detectors.onListOffsets(request.clientId(), idsOf(request, body));
        } else if (body instanceof OffsetFetchRequest query) {
            detectors.onOffsetFetch(
                    request.clientId(),
                    query.groups().isEmpty()
                            ? query.groupId()
                            : query.groups().get(0).groupId(),
                    idsOf(request, body));
        } else if (body instanceof EndTxnRequest end) {
            if (response instanceof EndTxnResponse ended && ended.errorCode() == ErrorCode.NONE) {
                detectors.onEndTransaction(end);
            }
        } else {
            onMemberRequest(detectors, request, body, response);
        }
    }

    private static void onMemberRequest(Detectors detectors, Request request, Message body, Message response) {
        GroupMemberRef member = request.handler().memberOf(body);
        if (member != null) {
            detectors.onGroupRequest(request.clientId(), member.groupId());
        }
        if (response instanceof JoinGroupResponse joined && joined.errorCode() == ErrorCode.NONE) {
            detectors.onJoin(request, (JoinGroupRequest) body, joined);
        } else if (response instanceof ConsumerGroupHeartbeatResponse result && result.errorCode() == ErrorCode.NONE) {
            detectors.onHeartbeat(request, (ConsumerGroupHeartbeatRequest) body, result.assignment() != null);
        } else if (body instanceof LeaveGroupRequest leave) {
            detectors.onLeave(request, leave);
        }
    }

    private List<TopicIdPartition> idsOf(Request request, Message body) {
        Partitions partitions = coordinators.partitions();
        return request.handler().partitionsOf(body, partitions).stream()
                .flatMap(named -> OffsetCommit.idOf(partitions.topic(named.topic()), named.partition()).stream())
                .toList();
    }
}
