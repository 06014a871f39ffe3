package io.brooklet.admin.inspect;

import io.brooklet.broker.traffic.ConnectionError;
import io.brooklet.broker.traffic.ConnectionView;
import org.jspecify.annotations.Nullable;

/** A client connection's row in the admin API's list. {@code errors} counts the recent ones, with their repeats. */
public record ClientSummary(
        long id,
        String clientId,
        String softwareName,
        String softwareVersion,
        String address,
        String listener,
        @Nullable String principal,
        long connectedTimestamp,
        @Nullable Long closedTimestamp,
        long requests,
        long errors,
        long bytesIn,
        long bytesOut,
        @Nullable String failure) {
    public static ClientSummary of(ConnectionView view) {
        return new ClientSummary(
                view.id(),
                view.clientId(),
                view.softwareName(),
                view.softwareVersion(),
                view.remote().toString(),
                view.listener(),
                view.principal(),
                view.connectedAtMs(),
                view.closedAtMs(),
                view.requests(),
                view.problems().stream().mapToLong(ConnectionError::count).sum(),
                view.bytesIn(),
                view.bytesOut(),
                view.failure());
    }
}
