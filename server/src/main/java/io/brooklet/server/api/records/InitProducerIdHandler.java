package io.brooklet.server.api.records;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.topic.Controller;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.InitProducerIdRequest;
import io.brooklet.wire.api.InitProducerIdResponse;
import java.util.concurrent.CompletableFuture;

/** InitProducerId, versions 0 to 5, for idempotent producers. A transactional id is refused. */
public record InitProducerIdHandler(Controller controller) implements Handler<InitProducerIdRequest> {

    @Override
    public CompletableFuture<InitProducerIdResponse> handle(Request request, InitProducerIdRequest init) {
        if (init.transactionalId() != null || (init.producerId() == -1) != (init.producerEpoch() == -1)) {
            return completedFuture(refusal(ErrorCode.INVALID_REQUEST));
        }
        // Of the errors that producers expect here, this is the one after which they try again.
        return controller
                .newProducerId()
                .thenApply(result -> result.fold(
                        InitProducerIdResponse.DEFAULT::withProducerId,
                        failure -> refusal(ErrorCode.COORDINATOR_LOAD_IN_PROGRESS)));
    }

    private static InitProducerIdResponse refusal(ErrorCode error) {
        return InitProducerIdResponse.DEFAULT.withErrorCode(error).withProducerEpoch((short) -1);
    }
}
