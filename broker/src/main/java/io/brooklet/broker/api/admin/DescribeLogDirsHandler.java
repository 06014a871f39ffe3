package io.brooklet.broker.api.admin;

import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.storage.disk.Disk;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.DescribeLogDirsRequest;
import io.brooklet.wire.api.DescribeLogDirsResponse;
import io.brooklet.wire.api.DescribeLogDirsResponse.DescribeLogDirsPartition;
import io.brooklet.wire.api.DescribeLogDirsResponse.DescribeLogDirsResult;
import io.brooklet.wire.api.DescribeLogDirsResponse.DescribeLogDirsTopic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** DescribeLogDirs, versions 0 to 5. A partition that has no folder yet is listed where its folder will be. */
public record DescribeLogDirsHandler(Partitions partitions, LogDirs dirs, BrokerSettings settings, Executor worker)
        implements ApiHandler<DescribeLogDirsRequest> {

    @Override
    public ErrorCode authorize(Request request, DescribeLogDirsRequest query) {
        return request.access().toCluster(AclOperation.DESCRIBE);
    }

    @Override
    public CompletableFuture<DescribeLogDirsResponse> handle(Request request, DescribeLogDirsRequest query) {
        Predicate<TopicPartition> wanted = query.topics() == null
                ? partition -> true
                : query.topics().stream()
                        .flatMap(topic ->
                                topic.partitions().stream().map(index -> new TopicPartition(topic.topic(), index)))
                        .collect(Collectors.toSet())::contains;
        return CompletableFuture.supplyAsync(
                () -> DescribeLogDirsResponse.DEFAULT.withResults(
                        dirs.paths().stream().map(dir -> describe(dir, wanted)).toList()),
                worker);
    }

    @Override
    public DescribeLogDirsResponse errorResponse(DescribeLogDirsRequest query, ErrorCode error) {
        return DescribeLogDirsResponse.DEFAULT.withErrorCode(error);
    }

    private DescribeLogDirsResult describe(Path dir, Predicate<TopicPartition> wanted) {
        DescribeLogDirsResult result = DescribeLogDirsResult.DEFAULT
                .withLogDir(dir.toString())
                .withIsCordoned(settings.isCordoned(Integer.toString(settings.nodeId())));
        var topics = new ArrayList<DescribeLogDirsTopic>();
        for (HostedTopic hosted : partitions.all()) {
            List<DescribeLogDirsPartition> here = hosted.open().stream()
                    .filter(partition ->
                            dir.equals(partition.log().folder().getParent()) && wanted.test(partition.id()))
                    .map(partition -> new DescribeLogDirsPartition(
                            partition.id().partition(), partition.log().sizeBytes(), 0, false))
                    .toList();
            if (!here.isEmpty()) {
                topics.add(new DescribeLogDirsTopic(hosted.topic().name(), here));
            }
        }
        try {
            Disk.Space space = dirs.disk().space(dir);
            return result.withTopics(topics).withTotalBytes(space.totalBytes()).withUsableBytes(space.usableBytes());
        } catch (IOException unreachable) {
            return result.withErrorCode(ErrorCode.KAFKA_STORAGE_ERROR);
        }
    }
}
