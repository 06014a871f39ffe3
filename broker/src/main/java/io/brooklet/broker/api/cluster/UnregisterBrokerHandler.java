package io.brooklet.broker.api.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.UnregisterBrokerRequest;
import io.brooklet.wire.api.UnregisterBrokerResponse;
import java.util.concurrent.CompletableFuture;

/** UnregisterBroker, version 0. Unlike Kafka, it refuses a broker that has replicas or is a voter. */
public record UnregisterBrokerHandler(ClusterView cluster) implements ApiHandler<UnregisterBrokerRequest> {
    @Override
    public ErrorCode authorize(Request request, UnregisterBrokerRequest broker) {
        return request.access().toCluster(AclOperation.ALTER);
    }

    @Override
    public CompletableFuture<UnregisterBrokerResponse> handle(Request request, UnregisterBrokerRequest broker) {
        return unregister(broker.brokerId())
                .thenApply(result -> new UnregisterBrokerResponse(0, result.errorCode(), result.errorMessage()));
    }

    @Override
    public UnregisterBrokerResponse errorResponse(UnregisterBrokerRequest broker, ErrorCode error) {
        return new UnregisterBrokerResponse(0, error, null);
    }

    private CompletableFuture<Result<Integer>> unregister(int id) {
        if (!cluster.leadership().nodeIds().contains(id)) {
            return completedFuture(
                    Result.failed(ErrorCode.BROKER_ID_NOT_REGISTERED, "The cluster has no node " + id + "."));
        }
        Quorum quorum = cluster.quorum();
        return quorum != null
                ? quorum.unregister(id)
                : completedFuture(
                        Result.failed(ErrorCode.INVALID_REQUEST, "Only a node of a cluster can be unregistered."));
    }
}
