package io.brooklet.server.api.admin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.settings.TopicSettings;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.DeleteRecordsRequest;
import io.brooklet.wire.api.DeleteRecordsRequest.DeleteRecordsPartition;
import io.brooklet.wire.api.DeleteRecordsResponse;
import io.brooklet.wire.api.DeleteRecordsResponse.DeleteRecordsPartitionResult;
import io.brooklet.wire.api.DeleteRecordsResponse.DeleteRecordsTopicResult;
import java.util.concurrent.CompletableFuture;

/** DeleteRecords, versions 0 to 2. Unlike Kafka, it makes the new start durable and deletes segments before it answers. */
public record DeleteRecordsHandler(Partitions partitions) implements Handler<DeleteRecordsRequest> {
    private static final long HIGH_WATERMARK = -1;

    @Override
    public CompletableFuture<DeleteRecordsResponse> handle(Request request, DeleteRecordsRequest deletion) {
        return Futures.all(
                        deletion.topics(),
                        topic -> Futures.all(
                                        topic.partitions(),
                                        wanted -> delete(
                                                request.permitted(partitions, Operation.DELETE)
                                                        .find(topic.name()),
                                                wanted))
                                .thenApply(results -> new DeleteRecordsTopicResult(topic.name(), results)))
                .thenApply(DeleteRecordsResponse.DEFAULT::withTopics);
    }

    private CompletableFuture<DeleteRecordsPartitionResult> delete(
            Result<HostedTopic> topic, DeleteRecordsPartition wanted) {
        CompletableFuture<Result<Long>> start = topic.flatMap(this::checkPolicy)
                .flatMap(hosted -> hosted.leader(wanted.partitionIndex(), Partition.ANY_EPOCH))
                .fold(
                        partition -> moveStart(partition, wanted.offset()),
                        failure -> completedFuture(Result.failed(failure)));
        return start.thenApply(result -> new DeleteRecordsPartitionResult(
                wanted.partitionIndex(), result.fold(offset -> offset, failure -> -1L), result.errorCode()));
    }

    private Result<HostedTopic> checkPolicy(HostedTopic hosted) {
        if (Topic.isInternal(hosted.topic().name())) {
            return Result.failed(ErrorCode.INVALID_TOPIC_EXCEPTION, "Only the broker can change an internal topic.");
        }
        var settings = new TopicSettings(hosted.topic().settings(), partitions.settings());
        return settings.hasPolicy("compact") && !settings.hasPolicy("delete")
                ? Result.failed(ErrorCode.POLICY_VIOLATION, "The topic's cleanup.policy does not allow deletion.")
                : Result.ok(hosted);
    }

    private static CompletableFuture<Result<Long>> moveStart(Partition partition, long wanted) {
        long highWatermark = partition.highWatermark().offset();
        long offset = wanted == HIGH_WATERMARK ? highWatermark : wanted;
        return offset < 0 || offset > highWatermark
                ? completedFuture(Result.failed(
                        ErrorCode.OFFSET_OUT_OF_RANGE, "The partition ends at offset " + highWatermark + "."))
                : partition.moveStart(offset);
    }
}
