package io.brooklet.broker.api.replica;

import io.brooklet.broker.api.admin.LogDirs;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.AlterReplicaLogDirsRequest;
import io.brooklet.wire.api.AlterReplicaLogDirsResponse;
import java.util.ArrayList;

/** AlterReplicaLogDirs, versions 0 to 2. Unlike Kafka, it refuses to move a partition to another of the data folders. */
public record AlterReplicaLogDirsHandler(Partitions partitions, LogDirs dirs)
        implements ApiHandler.Immediate<AlterReplicaLogDirsRequest> {
    @Override
    public ErrorCode authorize(Request request, AlterReplicaLogDirsRequest alteration) {
        return request.access().toCluster(AclOperation.ALTER);
    }

    @Override
    public AlterReplicaLogDirsResponse answer(Request request, AlterReplicaLogDirsRequest alteration) {
        var results = new ArrayList<AlterReplicaLogDirsResponse.AlterReplicaLogDirTopicResult>();
        for (AlterReplicaLogDirsRequest.AlterReplicaLogDir dir : alteration.dirs()) {
            dir.topics()
                    .forEach(topic -> results.add(new AlterReplicaLogDirsResponse.AlterReplicaLogDirTopicResult(
                            topic.name(),
                            topic.partitions().stream()
                                    .map(index -> new AlterReplicaLogDirsResponse.AlterReplicaLogDirPartitionResult(
                                            index, place(new TopicPartition(topic.name(), index), dir.path())))
                                    .toList())));
        }
        return AlterReplicaLogDirsResponse.DEFAULT.withResults(results);
    }

    @Override
    public AlterReplicaLogDirsResponse errorResponse(AlterReplicaLogDirsRequest alteration, ErrorCode error) {
        return AlterReplicaLogDirsResponse.DEFAULT.withResults(alteration.dirs().stream()
                .flatMap(dir -> dir.topics().stream())
                .map(topic -> new AlterReplicaLogDirsResponse.AlterReplicaLogDirTopicResult(
                        topic.name(),
                        Lists.map(
                                topic.partitions(),
                                index -> new AlterReplicaLogDirsResponse.AlterReplicaLogDirPartitionResult(
                                        index, error))))
                .toList());
    }

    private ErrorCode place(TopicPartition id, String dir) {
        if (dirs.paths().stream().noneMatch(path -> path.toString().equals(dir))) {
            return ErrorCode.LOG_DIR_NOT_FOUND;
        }
        return partitions
                .replica(id)
                .fold(
                        partition -> dir.equals(
                                        String.valueOf(partition.log().folder().getParent()))
                                ? ErrorCode.NONE
                                : ErrorCode.POLICY_VIOLATION,
                        failure -> failure.code() == ErrorCode.KAFKA_STORAGE_ERROR
                                ? failure.code()
                                : ErrorCode.REPLICA_NOT_AVAILABLE);
    }
}
