package io.brooklet.broker.share;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.request.ConnectionContext;
import io.brooklet.coordinator.share.ShareGroups;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The share sessions: the partitions that each member of a share group fetches from. A session ends with its
 * connection.
 */
public final class ShareSessions implements AutoCloseable {
    public static final int OPEN = 0;
    public static final int CLOSE = -1;

    private final ShareCoordinatorClient shareCoordinator;
    private final int maxSessions;
    private final Map<Member, Session> sessions = new HashMap<>();
    private final Set<ConnectionContext> watched = new HashSet<>();

    /** Whose session it is. */
    public record Member(String groupId, String id) {
        /** The member that a request names, if it names one. */
        public static Result<Member> of(@Nullable String groupId, @Nullable String id) {
            return groupId == null || id == null || id.isEmpty() || id.length() > ShareGroups.MAX_MEMBER_ID_LENGTH
                    ? Result.failed(
                            ErrorCode.INVALID_REQUEST,
                            "A group id and a member id of 1 to " + ShareGroups.MAX_MEMBER_ID_LENGTH
                                    + " characters are needed.")
                    : Result.ok(new Member(groupId, id));
        }
    }

    /**
     * A session's state after one request.
     *
     * @param partitions rotated at each request, so that none starves
     * @param added those that the request added
     */
    public record SessionRequest(Member member, List<TopicIdPartition> partitions, Set<TopicIdPartition> added) {}

    private static final class Session {
        final ConnectionContext opener;
        final Set<TopicIdPartition> partitions = new LinkedHashSet<>();
        int nextEpoch;

        Session(ConnectionContext opener) {
            this.opener = opener;
        }
    }

    public ShareSessions(ShareCoordinatorClient shareCoordinator, int maxSessions) {
        this.shareCoordinator = shareCoordinator;
        this.maxSessions = maxSessions;
    }

    /**
     * Applies a request's session epoch and its changes to the partitions. After {@link #CLOSE}, call {@link #release}.
     */
    public synchronized Result<SessionRequest> advance(
            Member member,
            int epoch,
            ConnectionContext connection,
            Collection<TopicIdPartition> listed,
            Collection<TopicIdPartition> forgotten) {
        Session session = epoch == OPEN ? new Session(connection) : sessions.get(member);
        if (session == null) {
            return Result.failed(
                    ErrorCode.SHARE_SESSION_NOT_FOUND, "The member has no share session. It must open one.");
        }
        if (epoch != session.nextEpoch && epoch != CLOSE) {
            return Result.failed(
                    ErrorCode.INVALID_SHARE_SESSION_EPOCH,
                    "The session's next epoch is " + session.nextEpoch + ", not " + epoch + ".");
        }
        if (sessions.size() >= maxSessions && !sessions.containsKey(member)) {
            return Result.failed(
                    ErrorCode.SHARE_SESSION_LIMIT_REACHED,
                    "The broker has its group.share.max.share.sessions of " + maxSessions + ".");
        }
        session.nextEpoch = session.nextEpoch == Integer.MAX_VALUE ? 1 : session.nextEpoch + 1;
        Set<TopicIdPartition> added =
                listed.stream().filter(session.partitions::add).collect(Collectors.toSet());
        forgotten.forEach(session.partitions::remove);
        var partitions = new ArrayList<>(session.partitions);
        Collections.rotate(partitions, -epoch);
        sessions.compute(member, (same, old) -> epoch == CLOSE ? null : session);
        if (epoch == OPEN && watched.add(connection)) {
            connection.whenClosed(() -> connectionClosed(connection));
        }
        return Result.ok(new SessionRequest(member, partitions, added));
    }

    public synchronized boolean isOpen(Member member) {
        return sessions.containsKey(member);
    }

    /** Gives back the records that the member of a closed session still holds. */
    public CompletableFuture<Result<String>> release(SessionRequest last) {
        return shareCoordinator.release(last.member.groupId, last.member.id, last.partitions);
    }

    /** Forgets every session before the broker closes the connections, so that its stop costs no record a delivery. */
    @Override
    public synchronized void close() {
        sessions.clear();
    }

    @SuppressWarnings(
            "FutureReturnValueIgnored") // Nobody is left to tell, and the locks end even if storing that fails.
    private synchronized void connectionClosed(ConnectionContext connection) {
        watched.remove(connection);
        for (Member member : List.copyOf(sessions.keySet())) {
            Session session = requireNonNull(sessions.get(member));
            if (session.opener.equals(connection)) {
                sessions.remove(member);
                shareCoordinator.release(member.groupId, member.id, session.partitions);
            }
        }
    }
}
