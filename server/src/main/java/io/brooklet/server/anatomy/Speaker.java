package io.brooklet.server.anatomy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.membership.Beat;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.ConsumerGroupHeartbeatResponse;
import io.brooklet.wire.api.HeartbeatRequest;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.JoinGroupResponse;
import io.brooklet.wire.api.LeaveGroupRequest;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetFetchRequest;
import io.brooklet.wire.api.ShareGroupHeartbeatRequest;
import io.brooklet.wire.api.StreamsGroupHeartbeatRequest;
import io.brooklet.wire.api.SyncGroupRequest;
import io.brooklet.wire.api.TxnOffsetCommitRequest;
import java.util.List;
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
            case TXN_OFFSET_COMMIT ->
                of((TxnOffsetCommitRequest) body, TxnOffsetCommitRequest::groupId, TxnOffsetCommitRequest::memberId);
            case OFFSET_FETCH -> of((OffsetFetchRequest) body);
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
        return body instanceof JoinGroupRequest join ? join.memberId().isEmpty() : epochOf(api, body) == Beat.JOIN;
    }

    /** The members that the request takes out of their group. */
    public static List<Speaker> leavers(ApiKey api, Message body) {
        if (body instanceof LeaveGroupRequest leave) {
            return leave.members().isEmpty()
                    ? List.of(new Speaker(leave.groupId(), leave.memberId()))
                    : leave.members().stream()
                            .map(member -> new Speaker(leave.groupId(), member.memberId()))
                            .toList();
        }
        return epochOf(api, body) < Beat.JOIN ? List.of(requireNonNull(of(api, body))) : List.of();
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

    private static int epochOf(ApiKey api, Message body) {
        return switch (api) {
            case CONSUMER_GROUP_HEARTBEAT -> ((ConsumerGroupHeartbeatRequest) body).memberEpoch();
            case STREAMS_GROUP_HEARTBEAT -> ((StreamsGroupHeartbeatRequest) body).memberEpoch();
            case SHARE_GROUP_HEARTBEAT -> ((ShareGroupHeartbeatRequest) body).memberEpoch();
            default -> Integer.MAX_VALUE;
        };
    }

    /** Only a member of a consumer or Streams group says who it is, and it asks about its own group alone. */
    private static @Nullable Speaker of(OffsetFetchRequest query) {
        var group = query.groups().size() == 1 ? query.groups().get(0) : null;
        String memberId = group == null ? null : group.memberId();
        return group == null || memberId == null ? null : new Speaker(group.groupId(), memberId);
    }

    private static <Q> Speaker of(Q request, Function<Q, String> groupId, Function<Q, String> memberId) {
        return new Speaker(groupId.apply(request), memberId.apply(request));
    }
}
