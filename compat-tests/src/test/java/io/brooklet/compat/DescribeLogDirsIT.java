package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.Versions;
import java.nio.file.Files;
import java.util.List;
import org.apache.kafka.common.message.DescribeLogDirsRequestData;
import org.apache.kafka.common.message.DescribeLogDirsRequestData.DescribableLogDirTopic;
import org.apache.kafka.common.message.DescribeLogDirsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class DescribeLogDirsIT extends Scenario {
    @ParameterizedTest
    @Versions(ApiKeys.DESCRIBE_LOG_DIRS)
    void everyVersionGivesTheFolderAndTheSizesOfTheAskedPartitions(int version) {
        var partition = new RawPartition(wire, topics.create(3), 0);
        MemoryRecords batch = Batches.withValueOf(1000);
        partition.append(batch);
        partition.append(batch);

        var reply = wire.call(request(partition.topic(), 0, 2), version, DescribeLogDirsResponseData.class);

        assertError(reply.errorCode(), Errors.NONE);
        assertThat(reply.results()).hasSize(1);
        var folder = reply.results().get(0);
        assertError(folder.errorCode(), Errors.NONE);
        assertThat(folder.logDir()).isEqualTo(broker.dataFolder().toString());
        assertThat(folder.isCordoned()).isFalse();
        assertThat(folder.topics())
                .extracting(t -> t.name())
                .containsExactly(partition.topic().name());
        assertThat(folder.topics().get(0).partitions())
                .extracting(p -> p.partitionIndex(), p -> p.partitionSize(), p -> p.offsetLag(), p -> p.isFutureKey())
                .containsExactlyInAnyOrder(tuple(0, 2L * batch.sizeInBytes(), 0L, false), tuple(2, 0L, 0L, false));
    }

    @ParameterizedTest
    @Versions(value = ApiKeys.DESCRIBE_LOG_DIRS, from = 4)
    void newerVersionsGiveTheVolumesSpace(int version) throws Exception {
        var folder = wire.call(request(topics.create(1), 0), version, DescribeLogDirsResponseData.class)
                .results()
                .get(0);

        assertThat(folder.totalBytes())
                .isEqualTo(Files.getFileStore(broker.dataFolder()).getTotalSpace());
        assertThat(folder.usableBytes()).isBetween(1L, folder.totalBytes());
    }

    @Test
    void unknownPartitionsAreLeftOutWithoutAnError() {
        for (var request :
                List.of(request(Topic.unknown(), 0), request(topics.create(1), 1), new DescribeLogDirsRequestData())) {
            assertThat(wire.call(request, 4, DescribeLogDirsResponseData.class).results())
                    .extracting(folder -> Errors.forCode(folder.errorCode()), folder -> folder.topics())
                    .containsExactly(tuple(Errors.NONE, List.of()));
        }
    }

    @Test
    void aNullListMeansEveryPartitionInternalOnesToo() {
        Topic topic = topics.create(1);

        var reply = wire.call(new DescribeLogDirsRequestData().setTopics(null), 4, DescribeLogDirsResponseData.class);

        assertThat(reply.results().get(0).topics())
                .extracting(t -> t.name())
                .contains(topic.name(), "__consumer_offsets")
                .doesNotContain("__cluster_metadata");
    }

    private static DescribeLogDirsRequestData request(Topic topic, Integer... partitions) {
        var request = new DescribeLogDirsRequestData();
        request.topics().add(new DescribableLogDirTopic().setTopic(topic.name()).setPartitions(List.of(partitions)));
        return request;
    }
}
