package io.brooklet.broker.api.group;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.GroupMemberRef;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.ConsumerGroupHeartbeatResponse;
import java.util.concurrent.CompletableFuture;

/** ConsumerGroupHeartbeat, versions 0 and 1. */
public record ConsumerGroupHeartbeatHandler(GroupCoordinator groups)
        implements ApiHandler<ConsumerGroupHeartbeatRequest> {
    private static final int FIRST_VERSION_THAT_NAMES_ITSELF = 1;

    /**
     * How long the new assignment for a changed subscription is held back, as Kafka's log append holds it. If one reaches
     * librdkafka 2.15 among several calls of subscribe and unsubscribe, it can lose the last subscription.
     */
    private static final long RESUBSCRIPTION_DELAY_MS = 25;

    @Override
    public ErrorCode authorize(Request request, ConsumerGroupHeartbeatRequest heartbeat) {
        return GroupAuthorization.toHeartbeat(
                request.access(), heartbeat.groupId(), Lists.orEmpty(heartbeat.subscribedTopicNames()).stream());
    }

    @Override
    public CompletableFuture<ConsumerGroupHeartbeatResponse> handle(
            Request request, ConsumerGroupHeartbeatRequest heartbeat) {
        CompletableFuture<ConsumerGroupHeartbeatResponse> response =
                groups.heartbeat(heartbeat, request.client(), request.version() < FIRST_VERSION_THAT_NAMES_ITSELF);
        if (heartbeat.memberEpoch() <= 0 || heartbeat.subscribedTopicNames() == null) {
            return response;
        }
        return response.thenCompose(ready -> ready.assignment() == null
                ? response
                : request.connection().after(RESUBSCRIPTION_DELAY_MS).thenCompose(due -> response));
    }

    @Override
    public ConsumerGroupHeartbeatResponse errorResponse(ConsumerGroupHeartbeatRequest heartbeat, ErrorCode error) {
        return ConsumerGroupHeartbeatResponse.DEFAULT.withErrorCode(error);
    }

    @Override
    public GroupMemberRef memberOf(ConsumerGroupHeartbeatRequest heartbeat) {
        return new GroupMemberRef(heartbeat.groupId(), heartbeat.memberId());
    }
}
