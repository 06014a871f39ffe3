package io.brooklet.server.api.cluster;

import io.brooklet.coordinator.policy.ResourceType;
import io.brooklet.server.api.Cluster;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.DescribeClusterRequest;
import io.brooklet.wire.api.DescribeClusterResponse;
import io.brooklet.wire.api.DescribeClusterResponse.DescribeClusterBroker;

/** DescribeCluster, versions 0 to 2. There are no controller endpoints to describe. */
public record DescribeClusterHandler(Cluster cluster) implements Handler.Immediate<DescribeClusterRequest> {
    private static final byte BROKERS = 1;
    private static final byte CONTROLLERS = 2;

    @Override
    public DescribeClusterResponse answer(Request request, DescribeClusterRequest query) {
        if (query.endpointType() != BROKERS) {
            return DescribeClusterResponse.DEFAULT
                    .withErrorCode(
                            query.endpointType() == CONTROLLERS
                                    ? ErrorCode.MISMATCHED_ENDPOINT_TYPE
                                    : ErrorCode.UNSUPPORTED_ENDPOINT_TYPE)
                    .withErrorMessage("This endpoint is a broker's. Use bootstrap.servers.");
        }
        return DescribeClusterResponse.DEFAULT
                .withClusterId(cluster.id())
                .withControllerId(cluster.leadership().controllerId())
                .withBrokers(cluster.nodesFor(request).stream()
                        .map(node -> new DescribeClusterBroker(node.id(), node.host(), node.port(), node.rack(), false))
                        .toList())
                .withClusterAuthorizedOperations(request.access()
                        .operationsOn(
                                ResourceType.CLUSTER,
                                ResourceType.CLUSTER_NAME,
                                query.includeClusterAuthorizedOperations()));
    }
}
