package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.RawShareGroup.ASSIGN_AT_ONCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawShareMember;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.WireClient;
import java.util.List;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatResponseData;
import org.apache.kafka.common.message.ListGroupsRequestData;
import org.apache.kafka.common.message.ListGroupsResponseData;
import org.apache.kafka.common.message.ShareGroupDescribeRequestData;
import org.apache.kafka.common.message.ShareGroupDescribeResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

/** How a share group looks from outside, and to the APIs of the other kinds of group. */
class ShareGroupDescribeIT extends ShareScenario {
    @Test
    void aMemberIsDescribedWithItsClientSubscriptionAndAssignment() {
        Topic topic = sharedTopic(3);
        var member = new RawShareMember(group.configure(ASSIGN_AT_ONCE));
        member.send(member.request(topic).setRackId("rack-a"));
        member.awaitPartitions(topic, 0, 1, 2);

        var described = group.describe();

        assertError(described.errorCode(), Errors.NONE);
        assertThat(described)
                .extracting("groupId", "groupState", "groupEpoch", "assignmentEpoch", "assignorName")
                .containsExactly(group.id(), "Stable", member.epoch(), member.epoch(), "simple");
        assertThat(described.members())
                .extracting("memberId", "memberEpoch", "rackId", "clientId", "clientHost", "subscribedTopicNames")
                .containsExactly(tuple(
                        member.id(),
                        member.epoch(),
                        "rack-a",
                        WireClient.CLIENT_ID,
                        "/127.0.0.1",
                        List.of(topic.name())));
        assertThat(described.members().get(0).assignment().topicPartitions())
                .singleElement()
                .satisfies(assigned -> {
                    assertThat(new Topic(assigned.topicName(), assigned.topicId()))
                            .isEqualTo(topic);
                    assertThat(assigned.partitions()).containsExactlyInAnyOrder(0, 1, 2);
                });
    }

    @Test
    void theLastMemberLeavesAnEmptyGroupAtALaterEpoch() {
        var member = new RawShareMember(group).subscribe(sharedTopic(3));
        int epoch = member.epoch();

        member.leave();

        var described = group.describe();
        assertThat(described.groupState()).isEqualTo("Empty");
        assertThat(described.members()).isEmpty();
        assertThat(described.groupEpoch()).isGreaterThan(epoch).isEqualTo(described.assignmentEpoch());
    }

    @Test
    void eachGroupOfARequestHasItsOwnOutcome() {
        queue(sharedLog(10));
        var request = new ShareGroupDescribeRequestData()
                .setGroupIds(List.of(group.id(), "", "no-such-share-group"))
                .setIncludeAuthorizedOperations(true);

        var groups = wire.call(request, 1, ShareGroupDescribeResponseData.class).groups();

        assertThat(groups)
                .extracting(each -> each.groupId(), each -> Errors.forCode(each.errorCode()))
                .containsExactlyInAnyOrder(
                        tuple(group.id(), Errors.NONE),
                        tuple("", Errors.INVALID_GROUP_ID),
                        tuple("no-such-share-group", Errors.GROUP_ID_NOT_FOUND));
        assertThat(groups)
                .filteredOn("groupId", group.id())
                .extracting("authorizedOperations")
                .containsExactly(3400);
        assertThat(group.describe().authorizedOperations()).isEqualTo(Integer.MIN_VALUE);
    }

    @Test
    void itIsListedUnderItsOwnType() {
        new RawShareMember(group).subscribe(sharedTopic(3));

        assertThat(listed("share"))
                .extracting("groupType", "protocolType", "groupState")
                .containsExactly(tuple("share", "share", "Stable"));
        assertThat(listed("consumer", "classic")).isEmpty();
    }

    @Test
    void theApisOfConsumerGroupsRefuseAShareGroupEvenWhenItIsEmpty() {
        Topic topic = queue(sharedLog(10)).topic();
        var asClassic = new RawGroup(wire, group.id());
        var heartbeat = new ConsumerGroupHeartbeatRequestData()
                .setGroupId(group.id())
                .setMemberId(unique("member"))
                .setRebalanceTimeoutMs(30_000)
                .setSubscribedTopicNames(List.of(topic.name()))
                .setTopicPartitions(List.of());

        assertError(
                wire.call(heartbeat, 1, ConsumerGroupHeartbeatResponseData.class)
                        .errorCode(),
                Errors.GROUP_ID_NOT_FOUND);
        assertThat(asClassic.commit(topic, 0, 1)).isEqualTo(Errors.GROUP_ID_NOT_FOUND);
        assertError(asClassic.describe().errorCode(), Errors.GROUP_ID_NOT_FOUND);
        assertError(asClassic.deleteOffset(topic, 0).errorCode(), Errors.GROUP_ID_NOT_FOUND);
        assertThat(group.describe().groupState()).isEqualTo("Empty");
    }

    @Test
    void theApisOfShareGroupsRefuseAGroupWithCommittedOffsets() {
        var log = sharedLog(10);
        var classic = new RawGroup(wire, group.id());
        assertThat(classic.commit(log.topic(), 0, 4)).isEqualTo(Errors.NONE);
        var member = new RawShareMember(group);

        assertError(member.send(member.request(log.topic())).errorCode(), Errors.GROUP_ID_NOT_FOUND);
        assertError(group.describe().errorCode(), Errors.GROUP_ID_NOT_FOUND);
        assertError(group.alter(log, 0).errorCode(), Errors.GROUP_ID_NOT_FOUND);
        assertError(group.deleteOffsets(log.topic()).errorCode(), Errors.GROUP_ID_NOT_FOUND);
        assertThat(classic.committed(log.topic(), 0).offset()).isEqualTo(4);
    }

    private List<ListGroupsResponseData.ListedGroup> listed(String... types) {
        return wire
                .call(new ListGroupsRequestData().setTypesFilter(List.of(types)), 5, ListGroupsResponseData.class)
                .groups()
                .stream()
                .filter(each -> each.groupId().equals(group.id()))
                .toList();
    }
}
