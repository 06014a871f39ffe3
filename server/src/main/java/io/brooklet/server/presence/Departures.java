package io.brooklet.server.presence;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.anatomy.Speaker;
import io.brooklet.server.api.Caller;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Interceptor;
import io.brooklet.server.api.Request;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Drops a member as soon as every connection that has spoken for it is closed. */
public final class Departures implements Interceptor, AutoCloseable {
    private final GroupCoordinator groups;

    /** A connection serves one member of a group at a time, so only the newest is kept. */
    private final Map<Caller, Map<String, Speaker>> byConnection = new HashMap<>();

    private boolean closed;

    public Departures(GroupCoordinator groups) {
        this.groups = groups;
    }

    @Override
    public CompletableFuture<? extends Message> intercept(Request request, Message body, Handler<Message> handler) {
        Speaker speaker = Speaker.of(request.api(), body);
        if (speaker == null || request.access().toGroup(Operation.READ, speaker.groupId()) != ErrorCode.NONE) {
            return handler.handle(request, body);
        }
        note(request.caller(), speaker);
        // The reply may bring the member's id, and a request that was in hand at the close may have made it a member.
        return handler.handle(request, body).whenComplete((reply, bug) -> {
            if (reply != null) {
                note(request.caller(), speaker.namedBy(reply));
            }
        });
    }

    /** Forgets every member before the broker closes the connections, so that its own stop drops nobody. */
    @Override
    public synchronized void close() {
        closed = true;
        byConnection.clear();
    }

    private synchronized void note(Caller caller, Speaker speaker) {
        if (closed || speaker.memberId().isEmpty()) {
            return;
        }
        if (!byConnection.containsKey(caller)) {
            caller.whenClosed(() -> connectionClosed(caller));
        }
        byConnection.computeIfAbsent(caller, first -> new HashMap<>()).put(speaker.groupId(), speaker);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to tell. If it fails, the session still ends.
    private synchronized void connectionClosed(Caller caller) {
        for (Speaker speaker : requireNonNullElse(byConnection.remove(caller), Map.<String, Speaker>of())
                .values()) {
            if (byConnection.values().stream().noneMatch(others -> speaker.equals(others.get(speaker.groupId())))) {
                groups.expire(speaker.groupId(), speaker.memberId());
            }
        }
    }
}
