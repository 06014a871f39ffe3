package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawMember;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.Versions;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.WireClient;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroup;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroupMember;
import org.apache.kafka.common.message.JoinGroupResponseData;
import org.apache.kafka.common.message.JoinGroupResponseData.JoinGroupResponseMember;
import org.apache.kafka.common.message.ListGroupsRequestData;
import org.apache.kafka.common.message.ListGroupsResponseData;
import org.apache.kafka.common.message.ListGroupsResponseData.ListedGroup;
import org.apache.kafka.common.message.SyncGroupResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.params.ParameterizedTest;

class GroupVersionsIT extends Scenario {
    @ParameterizedTest
    @Versions(ApiKeys.JOIN_GROUP)
    void everyJoinVersionMakesTheFirstMemberTheLeader(int version) {
        var member = newMember(newGroup());
        if (version >= 4) {
            var refusal = member.joinOnce(version);
            assertError(refusal.errorCode(), Errors.MEMBER_ID_REQUIRED);
            assertThat(refusal.generationId()).isEqualTo(-1);
            assertThat(refusal.memberId()).isNotEmpty();
        }

        var reply = member.joinOnce(version);

        assertThat(member.id()).startsWith(WireClient.CLIENT_ID + "-");
        assertThat(reply)
                .isEqualTo(new JoinGroupResponseData()
                        .setGenerationId(1)
                        .setMemberId(member.id())
                        .setLeader(member.id())
                        .setProtocolType(version >= 7 ? RawMember.PROTOCOL_TYPE : null)
                        .setProtocolName(RawMember.PROTOCOL)
                        .setMembers(List.of(new JoinGroupResponseMember()
                                .setMemberId(member.id())
                                .setMetadata(Batches.bytes("metadata")))));
    }

    @ParameterizedTest
    @Versions(ApiKeys.JOIN_GROUP)
    void aFailedJoinHasNoProtocolName(int version) {
        var group = newGroup();
        newMember(group).settleAlone();

        var reply = newMember(group).claiming("stranger", -1).joinOnce(version);

        assertError(reply.errorCode(), Errors.UNKNOWN_MEMBER_ID);
        assertThat(reply.protocolName()).isEqualTo(version >= 7 ? null : "");
    }

    @ParameterizedTest
    @Versions(ApiKeys.SYNC_GROUP)
    void everySyncVersionReturnsTheAssignment(int version) {
        var member = newMember(newGroup());
        member.join();

        var reply = member.wire()
                .call(member.syncRequest(Map.of(member.id(), "mine")), version, SyncGroupResponseData.class);

        assertThat(reply)
                .isEqualTo(new SyncGroupResponseData()
                        .setAssignment(Batches.bytes("mine"))
                        .setProtocolType(version >= 5 ? RawMember.PROTOCOL_TYPE : null)
                        .setProtocolName(version >= 5 ? RawMember.PROTOCOL : null));
    }

    @ParameterizedTest
    @Versions(ApiKeys.HEARTBEAT)
    void everyHeartbeatVersionLearnsOfARebalance(int version) {
        var group = newGroup();
        var member = newMember(group).settleAlone();
        assertThat(member.heartbeat(version)).isEqualTo(Errors.NONE);

        newMember(group).startJoin();
        group.awaitState("PreparingRebalance");

        assertThat(member.heartbeat(version)).isEqualTo(Errors.REBALANCE_IN_PROGRESS);
    }

    @ParameterizedTest
    @Versions(ApiKeys.LEAVE_GROUP)
    void everyLeaveVersionRemovesTheMemberOnce(int version) {
        var group = newGroup();
        var member = newMember(group).settleAlone();

        assertThat(member.leave(version)).isEqualTo(Errors.NONE);

        group.awaitState("Empty");
        assertThat(member.leave(version)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
    }

    @ParameterizedTest
    @Versions(ApiKeys.DESCRIBE_GROUPS)
    void everyDescribeVersionShowsAStableGroupsMembers(int version) {
        var group = newGroup();
        var member = newMember(group).asInstance("instance").settleAlone();

        assertThat(group.describe(version))
                .isEqualTo(new DescribedGroup()
                        .setGroupId(group.id())
                        .setGroupState("Stable")
                        .setProtocolType(RawMember.PROTOCOL_TYPE)
                        .setProtocolData(RawMember.PROTOCOL)
                        .setMembers(List.of(new DescribedGroupMember()
                                .setMemberId(member.id())
                                .setGroupInstanceId(version >= 4 ? "instance" : null)
                                .setClientId(WireClient.CLIENT_ID)
                                .setClientHost("/" + BrokerProcess.HOST)
                                .setMemberMetadata(Batches.bytes("metadata"))
                                .setMemberAssignment(Batches.bytes("all")))));
    }

    @ParameterizedTest
    @Versions(ApiKeys.DESCRIBE_GROUPS)
    void anUnknownGroupIsDeadAndFromVersionSixAnError(int version) {
        var described = newGroup().describe(version);

        assertThat(described.groupState()).isEqualTo("Dead");
        assertError(described.errorCode(), version >= 6 ? Errors.GROUP_ID_NOT_FOUND : Errors.NONE);
    }

    @ParameterizedTest
    @Versions(ApiKeys.LIST_GROUPS)
    void everyListVersionShowsAGroup(int version) {
        var group = newGroup();
        newMember(group).settleAlone();

        assertThat(wire.call(new ListGroupsRequestData(), version, ListGroupsResponseData.class)
                        .groups())
                .contains(new ListedGroup()
                        .setGroupId(group.id())
                        .setProtocolType(RawMember.PROTOCOL_TYPE)
                        .setGroupState(version >= 4 ? "Stable" : "")
                        .setGroupType(version >= 5 ? "classic" : ""));
    }

    @ParameterizedTest
    @Versions(ApiKeys.DELETE_GROUPS)
    void everyDeleteVersionRemovesOnlyAnEmptyGroupWithItsOffsets(int version) {
        Topic topic = topics.create(1);
        var group = newGroup();
        var member = newMember(group).settleAlone();
        assertThat(member.commit(topic, 5)).isEqualTo(Errors.NONE);
        assertThat(group.delete(version)).isEqualTo(Errors.NON_EMPTY_GROUP);
        member.leave(5);

        assertThat(group.delete(version)).isEqualTo(Errors.NONE);

        assertThat(group.committed(topic, 0)).isEqualTo(RawGroup.Committed.nothing(0));
        assertThat(group.delete(version)).isEqualTo(Errors.GROUP_ID_NOT_FOUND);
    }
}
