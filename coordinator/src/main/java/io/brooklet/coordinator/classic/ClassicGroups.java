package io.brooklet.coordinator.classic;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.shard.Reply;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.HeartbeatRequest;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.JoinGroupResponse;
import io.brooklet.wire.api.LeaveGroupRequest.MemberIdentity;
import io.brooklet.wire.api.LeaveGroupResponse;
import io.brooklet.wire.api.LeaveGroupResponse.MemberResponse;
import io.brooklet.wire.api.SyncGroupRequest;
import io.brooklet.wire.api.SyncGroupResponse;
import io.brooklet.wire.stored.GroupMetadataKey;
import io.brooklet.wire.stored.GroupMetadataValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The classic groups of one shard, and the four requests of their members. */
public final class ClassicGroups {
    private static final int MAX_ID_PREFIX_LENGTH = 1_000;

    private final ClassicSettings settings;
    private final RandomGenerator random;
    private final Map<String, ClassicGroup> groups = new HashMap<>();

    public ClassicGroups(ClassicSettings settings, RandomGenerator random) {
        this.settings = settings;
        this.random = random;
    }

    public static JoinGroupResponse joinRefusal(String memberId, ErrorCode error) {
        return JoinGroupResponse.DEFAULT
                .withErrorCode(error)
                .withMemberId(memberId)
                .withProtocolName(null);
    }

    public static SyncGroupResponse syncRefusal(ErrorCode error) {
        return SyncGroupResponse.DEFAULT.withErrorCode(error);
    }

    public @Nullable ClassicGroup get(String groupId) {
        return groups.get(groupId);
    }

    public Collection<ClassicGroup> all() {
        return groups.values();
    }

    /** A group exists from its first member, or from its first committed offset. */
    public ClassicGroup getOrCreate(String groupId) {
        return groups.computeIfAbsent(groupId, id -> new ClassicGroup(id, settings));
    }

    public void replay(StoredRecord record) {
        String groupId = record.readKey(GroupMetadataKey::read).group();
        GroupMetadataValue value = record.readValue(GroupMetadataValue.NEWEST_VERSION, GroupMetadataValue::read);
        if (value == null) {
            groups.remove(groupId);
        } else {
            getOrCreate(groupId).replay(value);
        }
    }

    public void onLoaded(Step step) {
        groups.values().forEach(group -> group.onLoaded(step));
    }

    /** Deletes an empty group. */
    public void delete(Step step, ClassicGroup group) {
        List.copyOf(group.roster.offeredIds).forEach(id -> group.rebalance.withdrawOffer(step, id));
        step.append(StoredRecord.tombstone(GroupMetadataKey.KEY, new GroupMetadataKey(group.id)));
    }

    public void join(Step step, JoinGroupRequest request, Joiner joiner, Reply<JoinGroupResponse> reply) {
        ErrorCode error = checkJoin(request, groups.get(request.groupId()));
        if (error != ErrorCode.NONE) {
            step.answer(reply, joinRefusal(error == ErrorCode.GROUP_MAX_SIZE_REACHED ? "" : request.memberId(), error));
            return;
        }
        var join = new Join(step, getOrCreate(request.groupId()), request, joiner, reply);
        if (request.memberId().isEmpty()) {
            join.asNew(newMemberId(requireNonNullElse(request.groupInstanceId(), joiner.clientId())));
        } else {
            join.asKnown();
        }
    }

    public void sync(Step step, SyncGroupRequest request, Reply<SyncGroupResponse> reply) {
        ClassicGroup group = groups.get(request.groupId());
        ErrorCode error = group == null ? ErrorCode.UNKNOWN_MEMBER_ID : checkSync(request, group);
        if (group == null || error != ErrorCode.NONE) {
            step.answer(reply, syncRefusal(error));
            return;
        }
        Member member = requireNonNull(group.roster.member(request.memberId()));
        member.owesSync = false;
        if (group.phase == Phase.STABLE) {
            step.answer(reply, group.syncResponse(member));
            group.rebalance.renewSession(step, member);
            return;
        }
        member.answerSync(step, syncRefusal(ErrorCode.REBALANCE_IN_PROGRESS));
        member.parkedSync = reply;
        if (member.id.equals(group.leaderId)) {
            var assignments = new HashMap<String, Bytes>();
            request.assignments().forEach(each -> assignments.put(each.memberId(), each.assignment()));
            group.rebalance.completeSync(step, assignments);
        }
    }

    public ErrorCode heartbeat(Step step, HeartbeatRequest request) {
        ClassicGroup group = groups.get(request.groupId());
        if (group == null) {
            return ErrorCode.UNKNOWN_MEMBER_ID;
        }
        return group.identify(request.memberId(), request.groupInstanceId(), request.generationId())
                .fold(
                        member -> {
                            group.rebalance.renewSession(step, member);
                            return group.phase == Phase.PREPARING_REBALANCE
                                    ? ErrorCode.REBALANCE_IN_PROGRESS
                                    : ErrorCode.NONE;
                        },
                        Failure::code);
    }

    public LeaveGroupResponse leave(Step step, String groupId, List<MemberIdentity> leavers) {
        ClassicGroup group = groups.get(groupId);
        if (group == null) {
            return LeaveGroupResponse.DEFAULT.withErrorCode(ErrorCode.UNKNOWN_MEMBER_ID);
        }
        int membersBefore = group.roster.members().size();
        var results = new ArrayList<MemberResponse>();
        for (MemberIdentity leaver : leavers) {
            results.add(new MemberResponse(leaver.memberId(), leaver.groupInstanceId(), remove(step, group, leaver)));
        }
        if (group.roster.members().size() < membersBefore) {
            group.rebalance.request(step);
        } else {
            group.rebalance.completeJoinIfReady(step);
        }
        return LeaveGroupResponse.DEFAULT.withMembers(results);
    }

    /** An administrator removes a static member by its instance id alone. */
    private static ErrorCode remove(Step step, ClassicGroup group, MemberIdentity leaver) {
        if (group.rebalance.withdrawOffer(step, leaver.memberId())) {
            return ErrorCode.NONE;
        }
        Member byInstance = leaver.memberId().isEmpty() ? group.roster.staticMember(leaver.groupInstanceId()) : null;
        Result<Member> found = byInstance != null
                ? Result.ok(byInstance)
                : group.roster.identify(leaver.memberId(), leaver.groupInstanceId());
        if (found instanceof Result.Ok<Member> member) {
            group.rebalance.dismiss(step, member.value(), ErrorCode.UNKNOWN_MEMBER_ID);
        }
        return found.errorCode();
    }

    private ErrorCode checkJoin(JoinGroupRequest request, @Nullable ClassicGroup group) {
        if (request.sessionTimeoutMs() < settings.minSessionTimeoutMs()
                || request.sessionTimeoutMs() > settings.maxSessionTimeoutMs()) {
            return ErrorCode.INVALID_SESSION_TIMEOUT;
        }
        if (group == null && !request.memberId().isEmpty()) {
            return ErrorCode.UNKNOWN_MEMBER_ID;
        }
        if (group != null && isFullFor(request, group.roster)) {
            return ErrorCode.GROUP_MAX_SIZE_REACHED;
        }
        boolean compatible = (group == null || group.isEmpty())
                ? !request.protocolType().isEmpty() && !request.protocols().isEmpty()
                : request.protocolType().equals(group.protocolType)
                        && request.protocols().stream().anyMatch(protocol -> group.roster.allSupport(protocol.name()));
        return compatible ? ErrorCode.NONE : ErrorCode.INCONSISTENT_GROUP_PROTOCOL;
    }

    private boolean isFullFor(JoinGroupRequest request, Roster roster) {
        return roster.members().size() >= settings.maxSize()
                && roster.member(request.memberId()) == null
                && roster.staticMember(request.groupInstanceId()) == null;
    }

    private static ErrorCode checkSync(SyncGroupRequest request, ClassicGroup group) {
        ErrorCode error = group.identify(request.memberId(), request.groupInstanceId(), request.generationId())
                .errorCode();
        if (error != ErrorCode.NONE) {
            return error;
        }
        if (!group.protocolType.equals(requireNonNullElse(request.protocolType(), group.protocolType))
                || !group.protocol.equals(requireNonNullElse(request.protocolName(), group.protocol))) {
            return ErrorCode.INCONSISTENT_GROUP_PROTOCOL;
        }
        return group.phase == Phase.PREPARING_REBALANCE ? ErrorCode.REBALANCE_IN_PROGRESS : ErrorCode.NONE;
    }

    private String newMemberId(String prefix) {
        return prefix.substring(0, Math.min(prefix.length(), MAX_ID_PREFIX_LENGTH)) + "-"
                + new UUID(random.nextLong(), random.nextLong());
    }
}
