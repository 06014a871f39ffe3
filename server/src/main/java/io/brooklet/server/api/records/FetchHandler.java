package io.brooklet.server.api.records;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.FetchResponse;
import java.util.concurrent.CompletableFuture;

/** Fetch, versions 4 to 18. It opens no fetch sessions, so clients keep sending full requests. */
public record FetchHandler(Partitions partitions, BrokerSettings settings) implements Handler<FetchRequest> {
    private static final int OPEN_SESSION = 0;
    private static final int NO_SESSION = -1;

    @Override
    public CompletableFuture<FetchResponse> handle(Request request, FetchRequest fetch) {
        if (fetch.sessionEpoch() != OPEN_SESSION && fetch.sessionEpoch() != NO_SESSION) {
            return completedFuture(FetchResponse.DEFAULT.withErrorCode(ErrorCode.FETCH_SESSION_ID_NOT_FOUND));
        }
        int maxBytes = Math.min(fetch.maxBytes(), settings.integer(BrokerSetting.FETCH_MAX_BYTES));
        var poll = new LongPoll(
                () -> new FetchAttempt(partitions, fetch, request.version(), maxBytes),
                request.caller().eventLoop());
        request.whenAbandoned(poll::expire);
        return poll.start(fetch.maxWaitMs());
    }
}
