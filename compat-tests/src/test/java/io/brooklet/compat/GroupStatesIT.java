package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawMember;
import io.brooklet.compat.fixture.Topic;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.message.ListGroupsRequestData;
import org.apache.kafka.common.message.ListGroupsResponseData;
import org.apache.kafka.common.message.ListGroupsResponseData.ListedGroup;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GroupStatesIT extends GroupScenario {
    private Topic topic;

    @BeforeEach
    void settleTheLeader() {
        topic = topics.create(1);
        leader.settleAlone();
    }

    @Test
    void aStableGroupAcceptsCommitsAndRepeatsTheStoredAssignment() {
        assertThat(leader.heartbeat()).isEqualTo(Errors.NONE);
        assertThat(leader.sync(Map.of(leader.id(), "ignored")).assignment())
                .asString()
                .isEqualTo("all");
        assertThat(leader.commit(topic, 7)).isEqualTo(Errors.NONE);
    }

    /** Consumers commit when their partitions are revoked, which is in this state. */
    @Test
    void aGroupPreparingToRebalanceStillAcceptsCommits() {
        follower.startJoin();
        group.awaitState("PreparingRebalance");

        assertThat(leader.heartbeat()).isEqualTo(Errors.REBALANCE_IN_PROGRESS);
        assertError(leader.sync(Map.of()).errorCode(), Errors.REBALANCE_IN_PROGRESS);
        assertThat(leader.commit(topic, 7)).isEqualTo(Errors.NONE);
        assertThat(group.committed(topic, 0).offset()).isEqualTo(7);
    }

    @Test
    void aGroupCompletingARebalanceAcceptsHeartbeatsButNoCommits() {
        leader.admit(follower);

        assertThat(leader.heartbeat()).isEqualTo(Errors.NONE);
        assertThat(leader.commit(topic, 7)).isEqualTo(Errors.REBALANCE_IN_PROGRESS);
        assertThat(group.committed(topic, 0).offset()).isEqualTo(-1);
    }

    @Test
    void theMemberIsCheckedBeforeTheGeneration() {
        assertRefused(follower.claiming("stranger", 99), Errors.UNKNOWN_MEMBER_ID);
        assertRefused(follower.claiming(leader.id(), 99), Errors.ILLEGAL_GENERATION);
    }

    @Test
    void aGroupThatDoesNotExistKnowsNoMember() {
        var lost = newMember(newGroup()).claiming("stranger", 1);

        assertThat(lost.heartbeat()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        assertError(lost.sync(Map.of()).errorCode(), Errors.UNKNOWN_MEMBER_ID);
        assertError(lost.joinOnce(9).errorCode(), Errors.UNKNOWN_MEMBER_ID);
        assertThat(lost.leave(2)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
    }

    @Test
    void aCommitWithoutMembershipNeedsAnEmptyGroup() {
        assertThat(group.commit(topic, 0, 7)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);

        leader.leave(5);

        assertThat(group.commit(topic, 0, 7)).isEqualTo(Errors.NONE);
    }

    @Test
    void groupsAreListedByStateAndTypeWhateverTheCase() {
        var empty = newGroup();
        empty.commit(topic, 0, 1);

        assertThat(list(new ListGroupsRequestData().setStatesFilter(List.of("STABLE"))))
                .contains(group.id())
                .doesNotContain(empty.id());
        assertThat(list(new ListGroupsRequestData().setStatesFilter(List.of("Empty"))))
                .contains(empty.id())
                .doesNotContain(group.id());
        assertThat(list(new ListGroupsRequestData().setTypesFilter(List.of("Classic"))))
                .contains(group.id(), empty.id());
        assertThat(list(new ListGroupsRequestData().setTypesFilter(List.of("share"))))
                .doesNotContain(group.id(), empty.id());
    }

    private List<String> list(ListGroupsRequestData request) {
        return wire.call(request, 5, ListGroupsResponseData.class).groups().stream()
                .map(ListedGroup::groupId)
                .toList();
    }

    private void assertRefused(RawMember member, Errors expected) {
        assertThat(member.heartbeat()).isEqualTo(expected);
        assertError(member.sync(Map.of()).errorCode(), expected);
        assertThat(member.commit(topic, 7)).isEqualTo(expected);
    }
}
