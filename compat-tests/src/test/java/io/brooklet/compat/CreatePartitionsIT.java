package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertFails;
import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.CreatePartitionsOptions;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.common.message.CreatePartitionsRequestData;
import org.apache.kafka.common.message.CreatePartitionsRequestData.CreatePartitionsTopic;
import org.apache.kafka.common.message.CreatePartitionsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class CreatePartitionsIT extends Scenario {
    @ParameterizedTest
    @Versions(ApiKeys.CREATE_PARTITIONS)
    void everyVersionAddsWritablePartitionsAndKeepsTheOldOnes(int version) {
        var first = newPartition();
        first.append(Batches.of("kept"));
        var request = new CreatePartitionsRequestData().setTimeoutMs(30_000);
        request.topics()
                .add(new CreatePartitionsTopic()
                        .setName(first.topic().name())
                        .setCount(3)
                        .setAssignments(null));

        var results =
                wire.call(request, version, CreatePartitionsResponseData.class).results();

        assertThat(results)
                .extracting(r -> r.name(), r -> Errors.forCode(r.errorCode()))
                .containsExactly(tuple(first.topic().name(), Errors.NONE));
        assertThat(topics.await(first.topic().name(), 3)).isEqualTo(first.topic());
        assertThat(first.sibling(2).append(Batches.of("added"))).isZero();
        assertThat(first.values()).containsExactly("kept");
    }

    @Test
    void eachTopicOfARequestSucceedsOrFailsAlone() throws Exception {
        List<String> names =
                Stream.generate(() -> topics.create(2).name()).limit(5).toList();
        String absent = unique("absent");

        var results = clients.admin()
                .createPartitions(Map.of(
                        names.get(0),
                        NewPartitions.increaseTo(3, List.of(List.of(1))),
                        names.get(1),
                        NewPartitions.increaseTo(2),
                        names.get(2),
                        NewPartitions.increaseTo(1),
                        names.get(3),
                        NewPartitions.increaseTo(3, List.of(List.of(9))),
                        names.get(4),
                        NewPartitions.increaseTo(4, List.of(List.of(1))),
                        absent,
                        NewPartitions.increaseTo(3)))
                .values();

        results.get(names.get(0)).get();
        assertFails(results.get(names.get(1)), Errors.INVALID_PARTITIONS);
        assertFails(results.get(names.get(2)), Errors.INVALID_PARTITIONS);
        assertFails(results.get(names.get(3)), Errors.INVALID_REPLICA_ASSIGNMENT);
        assertFails(results.get(names.get(4)), Errors.INVALID_REPLICA_ASSIGNMENT);
        assertFails(results.get(absent), Errors.UNKNOWN_TOPIC_OR_PARTITION);
    }

    @Test
    void validationAloneAddsNothing() throws Exception {
        String name = topics.create(1).name();

        clients.admin()
                .createPartitions(
                        Map.of(name, NewPartitions.increaseTo(5)), new CreatePartitionsOptions().validateOnly(true))
                .all()
                .get();

        topics.awaitEarlierChanges();
        assertThat(topics.describe(name).partitions()).hasSize(1);
    }
}
