package io.brooklet.broker.api.share;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.settings.GroupConfigs;
import io.brooklet.broker.share.ShareSessions;
import io.brooklet.broker.share.ShareSessions.SessionRequest;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.sharepartition.Acknowledgement;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.api.ShareAcknowledgeRequest;
import io.brooklet.wire.api.ShareAcknowledgeResponse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** ShareAcknowledge, versions 1 and 2. */
public record ShareAcknowledgeHandler(
        TopicCatalog topics, ShareSessions sessions, ShareCoordinatorClient shareCoordinator, GroupConfigs groups)
        implements ApiHandler<ShareAcknowledgeRequest> {
    @Override
    public ErrorCode authorize(Request request, ShareAcknowledgeRequest sent) {
        return request.access().toGroup(AclOperation.READ, requireNonNullElse(sent.groupId(), ""));
    }

    @Override
    public CompletableFuture<ShareAcknowledgeResponse> handle(Request request, ShareAcknowledgeRequest sent) {
        int epoch = sent.shareSessionEpoch();
        return ShareSessions.Member.of(sent.groupId(), sent.memberId())
                .flatMap(member -> epoch == ShareSessions.OPEN
                        ? Result.failed(ErrorCode.INVALID_SHARE_SESSION_EPOCH, "Only a ShareFetch can open a session.")
                        : sessions.advance(member, epoch, request.connection(), List.of(), List.of()))
                .fold(
                        turn -> acknowledge(request, turn, sent)
                                .thenCompose(response -> epoch == ShareSessions.CLOSE
                                        ? sessions.release(turn).thenApply(released -> response)
                                        : completedFuture(response)),
                        failure -> completedFuture(ShareAcknowledgeResponse.DEFAULT
                                .withErrorCode(failure.code())
                                .withErrorMessage(failure.message())));
    }

    @Override
    public ShareAcknowledgeResponse errorResponse(ShareAcknowledgeRequest sent, ErrorCode error) {
        return ShareAcknowledgeResponse.DEFAULT.withErrorCode(error);
    }

    private CompletableFuture<ShareAcknowledgeResponse> acknowledge(
            Request request, SessionRequest turn, ShareAcknowledgeRequest sent) {
        var acknowledged = new LinkedHashMap<TopicIdPartition, List<Acknowledgement>>();
        for (ShareAcknowledgeRequest.AcknowledgeTopic topic : sent.topics()) {
            for (ShareAcknowledgeRequest.AcknowledgePartition partition : topic.partitions()) {
                partition
                        .acknowledgementBatches()
                        .forEach(each -> acknowledged
                                .computeIfAbsent(
                                        new TopicIdPartition(topic.topicId(), partition.partitionIndex()),
                                        first -> new ArrayList<>())
                                .add(new Acknowledgement(
                                        each.firstOffset(), each.lastOffset(), each.acknowledgeTypes())));
            }
        }
        String groupId = turn.member().groupId();
        return new UnauthorizedPartitions(topics, request.access())
                .acknowledge(shareCoordinator, turn.member(), acknowledged, sent.isRenewAck())
                .thenApply(results -> ShareAcknowledgeResponse.DEFAULT
                        .withAcquisitionLockTimeoutMs(
                                groups.of(groupId).shareCoordinator().lockMs())
                        .withResponses(TopicIdPartition.byTopic(
                                results.keySet(),
                                id -> reply(id, requireNonNull(results.get(id))),
                                ShareAcknowledgeResponse.ShareAcknowledgeTopicResponse::new)));
    }

    private static ShareAcknowledgeResponse.PartitionData reply(TopicIdPartition id, Result<?> result) {
        return ShareAcknowledgeResponse.PartitionData.DEFAULT
                .withPartitionIndex(id.partition())
                .withErrorCode(result.errorCode())
                .withErrorMessage(result.errorMessage());
    }
}
