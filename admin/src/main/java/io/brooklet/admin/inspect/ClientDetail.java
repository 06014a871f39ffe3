package io.brooklet.admin.inspect;

import io.brooklet.broker.traffic.ConnectionError;
import io.brooklet.broker.traffic.ConnectionView;
import io.brooklet.broker.traffic.RequestSummary;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ApiKey;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A connection with its last requests and errors, each oldest first. */
public record ClientDetail(ClientSummary client, List<RecentRequest> requests, List<RecentError> errors) {
    /** A request. One that is pending is delayed, as a Fetch is until records come. */
    public record RecentRequest(
            long timestamp,
            String api,
            int version,
            long durationMicros,
            boolean pending,
            List<String> errors,
            List<String> topics,
            boolean disconnected) {}

    /** An error and how often it came. Without an API, it is why the broker closed the connection. */
    public record RecentError(long timestamp, @Nullable String api, String text, long count, List<String> topics) {}

    public static ClientDetail of(ConnectionView view) {
        return new ClientDetail(
                ClientSummary.of(view),
                view.calls().stream().map(ClientDetail::describe).toList(),
                view.problems().stream().map(ClientDetail::describe).toList());
    }

    private static RecentRequest describe(RequestSummary call) {
        return new RecentRequest(
                call.startedAtMs(),
                call.api().info().title(),
                call.version(),
                TimeUnit.NANOSECONDS.toMicros(call.durationNanos()),
                call.pending(),
                call.errors().stream().map(ErrorCode::name).toList(),
                call.topics(),
                call.disconnected());
    }

    private static RecentError describe(ConnectionError problem) {
        ApiKey api = problem.api();
        return new RecentError(
                problem.lastAtMs(),
                api == null ? null : api.info().title(),
                problem.text(),
                problem.count(),
                problem.topics());
    }
}
