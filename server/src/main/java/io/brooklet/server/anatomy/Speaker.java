package io.brooklet.server.anatomy;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.membership.Beat;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.ConsumerGroupHeartbeatResponse;
import io.brooklet.wire.api.HeartbeatRequest;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.JoinGroupResponse;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.ShareGroupHeartbeatRequest;
import io.brooklet.wire.api.StreamsGroupHeartbeatRequest;
import io.brooklet.wire.api.SyncGroupRequest;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The member of a group that a request speaks for. Its id is empty while a classic member has not been told one. */
public record Speaker(String groupId, String memberId) {
    /** Null if the request is not of a kind that members send. */
    public static @Nullable Speaker of(ApiKey api, Message body) {
        return switch (api) {
            case JOIN_GROUP -> of((JoinGroupRequest) body, JoinGroupRequest::groupId, JoinGroupRequest::memberId);
            case SYNC_GROUP -> of((SyncGroupRequest) body, SyncGroupRequest::groupId, SyncGroupRequest::memberId);
            case HEARTBEAT -> of((HeartbeatRequest) body, HeartbeatRequest::groupId, HeartbeatRequest::memberId);
            case OFFSET_COMMIT ->
                of((OffsetCommitRequest) body, OffsetCommitRequest::groupId, OffsetCommitRequest::memberId);
            case CONSUMER_GROUP_HEARTBEAT ->
                of(
                        (ConsumerGroupHeartbeatRequest) body,
                        ConsumerGroupHeartbeatRequest::groupId,
                        ConsumerGroupHeartbeatRequest::memberId);
            case STREAMS_GROUP_HEARTBEAT ->
                of(
                        (StreamsGroupHeartbeatRequest) body,
                        StreamsGroupHeartbeatRequest::groupId,
                        StreamsGroupHeartbeatRequest::memberId);
            case SHARE_GROUP_HEARTBEAT ->
                of(
                        (ShareGroupHeartbeatRequest) body,
                        ShareGroupHeartbeatRequest::groupId,
                        ShareGroupHeartbeatRequest::memberId);
            default -> null;
        };
    }

    /** Whether the request asks for a place in a group, with nothing in hand from before. */
    public static boolean joinsAfresh(ApiKey api, Message body) {
        return switch (api) {
            case JOIN_GROUP -> ((JoinGroupRequest) body).memberId().isEmpty();
            case CONSUMER_GROUP_HEARTBEAT -> ((ConsumerGroupHeartbeatRequest) body).memberEpoch() == Beat.JOIN;
            case STREAMS_GROUP_HEARTBEAT -> ((StreamsGroupHeartbeatRequest) body).memberEpoch() == Beat.JOIN;
            case SHARE_GROUP_HEARTBEAT -> ((ShareGroupHeartbeatRequest) body).memberEpoch() == Beat.JOIN;
            default -> false;
        };
    }

    /** This member, under the id that the reply gives it if it had none. */
    public Speaker namedBy(Message reply) {
        if (!memberId.isEmpty()) {
            return this;
        }
        if (reply instanceof ConsumerGroupHeartbeatResponse beat) {
            return new Speaker(groupId, requireNonNullElse(beat.memberId(), ""));
        }
        return reply instanceof JoinGroupResponse joined ? new Speaker(groupId, joined.memberId()) : this;
    }

    private static <Q> Speaker of(Q request, Function<Q, String> groupId, Function<Q, String> memberId) {
        return new Speaker(groupId.apply(request), memberId.apply(request));
    }
}
