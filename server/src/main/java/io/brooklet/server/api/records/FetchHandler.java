package io.brooklet.server.api.records;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Permitted;
import io.brooklet.server.api.Request;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.FetchResponse;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Fetch, versions 0 to 18. It opens no fetch sessions, so clients keep sending full requests. Before version 4, batches are
 * converted to message sets. A first batch above the limit is sent in every version, where Kafka starts at version 3.
 */
public record FetchHandler(Partitions partitions, BrokerSettings settings, Executor worker)
        implements Handler<FetchRequest> {
    private static final int FIRST_VERSION_WITH_BATCHES = 4;
    private static final int OPEN_SESSION = 0;
    private static final int NO_SESSION = -1;

    @Override
    public CompletableFuture<FetchResponse> handle(Request request, FetchRequest fetch) {
        if (fetch.sessionEpoch() != OPEN_SESSION && fetch.sessionEpoch() != NO_SESSION) {
            return completedFuture(FetchResponse.DEFAULT.withErrorCode(ErrorCode.FETCH_SESSION_ID_NOT_FOUND));
        }
        int maxBytes = Math.min(fetch.maxBytes(), settings.integer(BrokerSetting.FETCH_MAX_BYTES));
        return request.version() >= FIRST_VERSION_WITH_BATCHES
                ? poll(request, fetch, maxBytes).thenApply(FetchAttempt::response)
                : pollForMessages(
                        request,
                        LegacyFetch.inFairOrder(fetch, request),
                        Math.min(maxBytes, LegacyFetch.MAX_BYTES),
                        true);
    }

    private CompletableFuture<FetchAttempt> poll(Request request, FetchRequest fetch, int maxBytes) {
        Permitted readable = request.permitted(partitions, Operation.READ);
        var poll = new LongPoll(
                () -> new FetchAttempt(readable, fetch, request.version(), maxBytes),
                request.caller().eventLoop());
        request.whenAbandoned(poll::expire);
        return poll.start(fetch.maxWaitMs());
    }

    /** If a log ends in batches that convert to nothing, the wait happens behind them, or the consumer would spin. */
    private CompletableFuture<FetchResponse> pollForMessages(
            Request request, FetchRequest fetch, int maxBytes, boolean firstTry) {
        CompletableFuture<FetchAttempt> polled = poll(request, fetch, maxBytes);
        boolean mayWaitAgain = firstTry && polled.isDone();
        return polled.thenCompose(attempt -> completedFuture(attempt)
                        .thenApplyAsync(found -> new LegacyFetch(fetch, request.version(), maxBytes, found), worker)
                        .whenComplete((converted, bug) -> attempt.discard()))
                .thenComposeAsync(
                        converted -> mayWaitAgain && converted.foundOnlyGaps()
                                ? pollForMessages(request, converted.pastTheGaps(), maxBytes, false)
                                : completedFuture(converted.response()),
                        request.caller().eventLoop());
    }
}
