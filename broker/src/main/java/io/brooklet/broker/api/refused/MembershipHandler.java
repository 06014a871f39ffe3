package io.brooklet.broker.api.refused;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Message;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.AddRaftVoterRequest;
import io.brooklet.wire.api.AddRaftVoterResponse;
import io.brooklet.wire.api.RemoveRaftVoterRequest;
import io.brooklet.wire.api.RemoveRaftVoterResponse;
import io.brooklet.wire.api.UnregisterControllerRequest;
import io.brooklet.wire.api.UnregisterControllerResponse;
import org.jspecify.annotations.Nullable;

/**
 * AddRaftVoter, RemoveRaftVoter and UnregisterController. It answers as a Kafka with a static quorum does.
 */
public record MembershipHandler(ClusterView cluster) implements ApiHandler.Immediate<Message> {
    private static final String STATIC = "The voters are fixed: they are those of controller.quorum.voters.";

    @Override
    public ErrorCode authorize(Request request, Message body) {
        return request.access().toCluster(AclOperation.ALTER);
    }

    @Override
    public Message answer(Request request, Message body) {
        Failure failure;
        if (body instanceof AddRaftVoterRequest add) {
            failure = ofVoter(
                    add.clusterId(),
                    add.voterId(),
                    add.voterDirectoryId(),
                    !add.listeners().isEmpty());
        } else if (body instanceof RemoveRaftVoterRequest remove) {
            failure = ofVoter(remove.clusterId(), remove.voterId(), remove.voterDirectoryId(), /* isComplete= */ true);
        } else {
            failure = ofController(((UnregisterControllerRequest) body).controllerId());
        }
        return refusal(body, failure.code(), failure.message());
    }

    @Override
    public Message errorResponse(Message body, ErrorCode error) {
        return refusal(body, error, null);
    }

    private Failure ofVoter(@Nullable String clusterId, int id, Uuid directoryId, boolean isComplete) {
        if (clusterId != null && !clusterId.equals(cluster.id())) {
            return new Failure(
                    ErrorCode.INCONSISTENT_CLUSTER_ID,
                    "This is cluster " + cluster.id() + ", not " + Printable.of(clusterId) + ".");
        }
        return id < 0 || directoryId.isZero() || !isComplete
                ? new Failure(ErrorCode.INVALID_REQUEST, "The voter's id, directory id or listener is missing.")
                : new Failure(ErrorCode.UNSUPPORTED_VERSION, STATIC);
    }

    private Failure ofController(int id) {
        return cluster.leadership().nodeIds().contains(id)
                ? new Failure(ErrorCode.INVALID_REQUEST, STATIC)
                : new Failure(ErrorCode.CONTROLLER_ID_NOT_REGISTERED, "The cluster has no node " + id + ".");
    }

    private static Message refusal(Message body, ErrorCode error, @Nullable String message) {
        if (body instanceof AddRaftVoterRequest) {
            return new AddRaftVoterResponse(0, error, message);
        }
        return body instanceof RemoveRaftVoterRequest
                ? new RemoveRaftVoterResponse(0, error, message)
                : new UnregisterControllerResponse(0, error, message);
    }
}
