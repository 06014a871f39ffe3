package io.brooklet.broker.traffic;

import io.brooklet.broker.settings.Endpoint;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ApiKey;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Records one connection's recent requests, errors and byte counts. It does not refer to the socket, so it can outlive
 * it.
 */
public final class ConnectionTrace {
    static final int MAX_CALLS = 16;
    static final int MAX_PROBLEMS = 8;
    static final int MAX_NAME_LENGTH = 200;
    private static final int MAX_REASON_LENGTH = 500;

    final long id;

    private final TrafficMonitor traffic;
    private final String listener;
    private final InetSocketAddress remote;
    private final long connectedAtMs;
    private final Entry[] ring = new Entry[MAX_CALLS];
    private final List<ConnectionError> problems = new ArrayList<>(0);
    private @Nullable Entry parked;
    private @Nullable String user;
    private String clientId = "";
    private String softwareName = "";
    private String softwareVersion = "";
    private @Nullable Long closedAtMs;
    private @Nullable String dropReason;
    private long bytesIn;
    private long bytesOut;
    private long requests;

    /**
     * A request as its connection knows it, by {@link System#nanoTime}.
     *
     * @param errors must not change afterwards
     * @param topics see {@link TopicErrors}
     * @param disconnected whether the connection is closed in place of a response
     */
    public record Entry(
            ApiKey api,
            int version,
            long startNanos,
            long endNanos,
            Set<ErrorCode> errors,
            Map<ErrorCode, List<String>> topics,
            boolean disconnected) {}

    ConnectionTrace(TrafficMonitor traffic, long id, String listener, InetSocketAddress remote) {
        this.traffic = traffic;
        this.id = id;
        this.listener = listener;
        this.remote = remote;
        connectedAtMs = traffic.clock.wallMs();
    }

    public Leniencies leniencies() {
        return traffic.leniencies();
    }

    public synchronized void nameSoftware(String name, String version) {
        softwareName = cut(name, MAX_NAME_LENGTH);
        softwareVersion = cut(version, MAX_NAME_LENGTH);
    }

    /** Empty if the client has not given it. */
    public synchronized String softwareName() {
        return softwareName;
    }

    /** Shows a request as pending until the next one ends. */
    public synchronized void park(ApiKey api, int version, long startNanos, String client) {
        parked = new Entry(api, version, startNanos, startNanos, Set.of(), Map.of(), /* disconnected= */ false);
        clientId = cut(client, MAX_NAME_LENGTH);
    }

    /** Counts the bytes of a frame that was no request of a known API, and those of its answer. */
    public synchronized void count(int receivedBytes, int sentBytes) {
        bytesIn += receivedBytes;
        bytesOut += sentBytes;
    }

    public synchronized void end(
            Entry request, @Nullable String asUser, String client, int receivedBytes, int sentBytes) {
        traffic.tally(request.api).add(request.endNanos - request.startNanos, request.errors);
        ring[(int) (requests++ % MAX_CALLS)] = request;
        parked = null;
        user = asUser;
        clientId = cut(client, MAX_NAME_LENGTH);
        bytesIn += receivedBytes;
        bytesOut += sentBytes;
        // MEMBER_ID_REQUIRED is a normal part of joining a classic group.
        if (!request.errors.isEmpty() && !request.errors.contains(ErrorCode.MEMBER_ID_REQUIRED)) {
            for (ErrorCode error : request.errors) {
                note(request.api, error.name(), request.topics.getOrDefault(error, List.of()));
            }
        }
    }

    /** Says why the broker closes or refuses the connection, in words that follow "because". */
    public synchronized void drop(String reason) {
        if (dropReason == null) {
            dropReason = cut(reason, MAX_REASON_LENGTH);
            traffic.listener(listener).dropped.increment();
            note(null, dropReason, List.of());
        }
    }

    public void close() {
        synchronized (this) {
            closedAtMs = traffic.clock.wallMs();
        }
        traffic.listener(listener).closed.increment();
        traffic.retire(this);
    }

    synchronized boolean hasProblems() {
        return !problems.isEmpty() || failure() != null;
    }

    /** A client that is refused a mechanism, or distrusts the broker's answer, may be the first to hang up. */
    private @Nullable String failure() {
        if (dropReason != null || closedAtMs == null || requests == 0) {
            return dropReason;
        }
        Entry last = ring[(int) ((requests - 1) % MAX_CALLS)];
        if (last.api != ApiKey.SASL_HANDSHAKE && last.api != ApiKey.SASL_AUTHENTICATE) {
            return null;
        }
        if (user == null) {
            return "it left before it had logged in";
        }
        return last.errors.isEmpty() ? null : "it tried to log in with SASL, which this listener does not use";
    }

    synchronized ConnectionView view() {
        long nowMs = traffic.clock.wallMs();
        long nowNanos = System.nanoTime();
        var calls = new ArrayList<RequestSummary>();
        for (long i = Math.max(0, requests - MAX_CALLS); i < requests; i++) {
            calls.add(callOf(ring[(int) (i % MAX_CALLS)], /* pending= */ false, nowMs, nowNanos));
        }
        if (parked != null && closedAtMs == null) {
            calls.add(callOf(parked, /* pending= */ true, nowMs, nowNanos));
        }
        return new ConnectionView(
                id,
                new Endpoint(remote.getAddress().getHostAddress(), remote.getPort()),
                listener,
                user == null ? null : "User:" + cut(user, MAX_NAME_LENGTH),
                clientId,
                softwareName,
                softwareVersion,
                connectedAtMs,
                closedAtMs,
                failure(),
                bytesIn,
                bytesOut,
                requests,
                List.copyOf(calls),
                List.copyOf(problems));
    }

    private static RequestSummary callOf(Entry entry, boolean pending, long nowMs, long nowNanos) {
        return new RequestSummary(
                nowMs - TimeUnit.NANOSECONDS.toMillis(nowNanos - entry.startNanos),
                entry.api,
                entry.version,
                (pending ? nowNanos : entry.endNanos) - entry.startNanos,
                List.copyOf(entry.errors),
                entry.topics.values().stream().flatMap(List::stream).distinct().toList(),
                entry.disconnected,
                pending);
    }

    private void note(@Nullable ApiKey api, String text, List<String> topics) {
        long count = 1;
        for (int i = 0; i < problems.size(); i++) {
            ConnectionError earlier = problems.get(i);
            if (earlier.api() == api
                    && earlier.text().equals(text)
                    && earlier.topics().equals(topics)) {
                count += problems.remove(i).count();
                break;
            }
        }
        if (problems.size() == MAX_PROBLEMS) {
            problems.remove(0);
        }
        problems.add(new ConnectionError(traffic.clock.wallMs(), api, text, topics, count));
    }

    static String cut(String text, int maxLength) {
        if (text.length() <= maxLength) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(maxLength - 1)) ? maxLength - 1 : maxLength)
                + "...";
    }
}
