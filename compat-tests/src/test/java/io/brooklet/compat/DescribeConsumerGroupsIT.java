package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.RawConsumer;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.Versions;
import io.brooklet.compat.harness.WireClient;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.message.ConsumerGroupDescribeRequestData;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData.Assignment;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData.Member;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class DescribeConsumerGroupsIT extends EpochScenario {
    @ParameterizedTest
    @Versions(ApiKeys.CONSUMER_GROUP_DESCRIBE)
    void everyVersionShowsTheGroupAndAllThatItsMemberSaid(int version) {
        var member = new RawConsumer(group, "member", topic).preferring("range");
        member.send(member.joinRequest().setInstanceId("instance").setRackId("rack"));

        var described = group.describeAsConsumer(version);

        assertThat(described)
                .extracting(
                        g -> g.groupId(),
                        g -> g.groupState(),
                        g -> g.groupEpoch(),
                        g -> g.assignmentEpoch(),
                        g -> g.assignorName())
                .containsExactly(group.id(), "Stable", 2, 2, "range");
        assertThat(described.members()).singleElement().satisfies(m -> {
            assertThat(List.of(m.memberId(), m.instanceId(), m.rackId(), m.clientId(), m.clientHost()))
                    .containsExactly("member", "instance", "rack", WireClient.CLIENT_ID, "/127.0.0.1");
            assertThat(m.memberEpoch()).isEqualTo(2);
            assertThat(m.memberType()).isEqualTo((byte) (version == 0 ? -1 : 1));
            assertThat(m.subscribedTopicNames()).containsExactly(topic.name());
            assertThat(m.subscribedTopicRegex()).isEmpty();
            assertThat(m.assignment().topicPartitions())
                    .extracting(t -> new Topic(t.topicName(), t.topicId()), t -> Set.copyOf(t.partitions()))
                    .containsExactly(tuple(topic, ALL));
        });
    }

    @Test
    void theTargetRunsAheadOfTheAssignmentDuringARebalance() {
        members(GroupProtocol.CONSUMER);
        first.join();
        second.join();

        assertThat(group.describeAsConsumer(1).members())
                .extracting(
                        Member::memberId,
                        Member::memberEpoch,
                        m -> size(m.assignment()),
                        m -> size(m.targetAssignment()))
                .containsExactlyInAnyOrder(tuple("first", 2, 4, 2), tuple("second", 3, 0, 2));
    }

    @Test
    void eachGroupOfARequestGetsItsOwnAnswer() {
        new RawConsumer(group, "member", topic).join();
        String unknown = unique("unknown");
        var request = new ConsumerGroupDescribeRequestData()
                .setGroupIds(List.of(unknown, group.id(), ""))
                .setIncludeAuthorizedOperations(true);

        var groups =
                wire.call(request, 1, ConsumerGroupDescribeResponseData.class).groups();

        assertThat(groups)
                .extracting(g -> g.groupId(), g -> Errors.forCode(g.errorCode()))
                .containsExactlyInAnyOrder(
                        tuple(unknown, Errors.GROUP_ID_NOT_FOUND),
                        tuple(group.id(), Errors.NONE),
                        tuple("", Errors.INVALID_GROUP_ID));
        int readDeleteDescribeAndBothForConfigs = 1 << 3 | 1 << 6 | 1 << 8 | 1 << 10 | 1 << 11;
        assertThat(groups)
                .filteredOn(g -> g.groupId().equals(group.id()))
                .extracting(g -> g.authorizedOperations())
                .containsExactly(readDeleteDescribeAndBothForConfigs);
    }

    private static int size(Assignment assignment) {
        return assignment.topicPartitions().stream()
                .mapToInt(t -> t.partitions().size())
                .sum();
    }
}
