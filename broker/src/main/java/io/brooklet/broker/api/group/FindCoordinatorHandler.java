package io.brooklet.broker.api.group;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.FindCoordinatorRequest;
import io.brooklet.wire.api.FindCoordinatorResponse;
import io.brooklet.wire.api.FindCoordinatorResponse.Coordinator;
import java.util.List;

/** FindCoordinator, versions 0 to 6, for groups and transactional ids. Any other kind of key gets an error that clients do not retry. */
public record FindCoordinatorHandler(ClusterView cluster, GroupCoordinator groups, TransactionCoordinator transactions)
        implements ApiHandler.Immediate<FindCoordinatorRequest> {
    private static final int FIRST_BATCHED_VERSION = 4;
    private static final byte GROUP = 0;
    private static final byte TRANSACTION = 1;

    @Override
    public FindCoordinatorResponse answer(Request request, FindCoordinatorRequest query) {
        if (request.version() >= FIRST_BATCHED_VERSION) {
            return FindCoordinatorResponse.DEFAULT.withCoordinators(query.coordinatorKeys().stream()
                    .map(key -> find(request, query.keyType(), key))
                    .toList());
        }
        Coordinator found = find(request, query.keyType(), query.key());
        return new FindCoordinatorResponse(
                0, found.errorCode(), found.errorMessage(), found.nodeId(), found.host(), found.port(), List.of());
    }

    @Override
    public FindCoordinatorResponse errorResponse(FindCoordinatorRequest query, ErrorCode error) {
        return new FindCoordinatorResponse(
                0,
                error,
                null,
                -1,
                "",
                -1,
                Lists.map(query.coordinatorKeys(), key -> new Coordinator(key, -1, "", -1, error, null)));
    }

    private Coordinator find(Request request, byte keyType, String key) {
        if (keyType != GROUP && keyType != TRANSACTION) {
            return new Coordinator(
                    key,
                    -1,
                    "",
                    -1,
                    ErrorCode.INVALID_REQUEST,
                    "Brooklet has no coordinator for keys of type " + keyType + ".");
        }
        ErrorCode authorization = keyType == GROUP
                ? request.access().toGroup(AclOperation.DESCRIBE, key)
                : request.access().toTransactionalId(AclOperation.DESCRIBE, key);
        if (authorization != ErrorCode.NONE) {
            return new Coordinator(key, -1, "", -1, authorization, null);
        }
        int nodeId = cluster.leadership()
                .leaderOf(keyType == GROUP ? groups.partitionOf(key) : transactions.partitionOf(key))
                .nodeId();
        for (ClusterView.BrokerEndpoint node : cluster.nodesFor(request)) {
            if (node.id() == nodeId) {
                return new Coordinator(key, nodeId, node.host(), node.port(), ErrorCode.NONE, null);
            }
        }
        return new Coordinator(key, -1, "", -1, ErrorCode.COORDINATOR_NOT_AVAILABLE, null);
    }
}
