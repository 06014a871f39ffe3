package io.brooklet.broker.metadata;

import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Runs operations on the metadata machine, and answers once their records are committed and published. Any thread may call it. */
public interface MetadataShard {
    /** See {@link Shard#submit}. In a cluster, an operation is run again if another node's change came first. */
    <T> CompletableFuture<T> submit(
            Function<ErrorCode, T> refusal, BiFunction<MetadataStateMachine, Step, T> operation);

    /** An id that no producer has had. */
    default CompletableFuture<Result<Long>> newProducerId() {
        return submit(
                error -> Result.failed(Controller.unavailable(error)),
                (machine, step) -> Result.ok(machine.newProducerId(step)));
    }
}
