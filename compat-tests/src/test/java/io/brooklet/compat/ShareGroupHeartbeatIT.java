package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.RawShareGroup.ASSIGN_AT_ONCE;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawShareMember;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerKind;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joining, staying in and leaving a share group. */
class ShareGroupHeartbeatIT extends ShareScenario {
    private Topic topic;
    private RawShareMember member;

    @BeforeEach
    void nameMember() {
        topic = sharedTopic(3);
        member = new RawShareMember(group);
    }

    @Test
    void theFirstReplyNamesTheMemberAndItsEpochAndInterval() {
        var reply = member.send(member.request(topic));

        assertError(reply.errorCode(), Errors.NONE);
        assertThat(reply.memberId()).isEqualTo(member.id());
        assertThat(reply.memberEpoch()).isEqualTo(2);
        assertThat(reply.heartbeatIntervalMs()).isEqualTo(kind == BrokerKind.KAFKA ? 5000 : 250);
        // Kafka holds partitions back until their state is stored.
        assertThat(member.partitions(topic)).isEqualTo(kind == BrokerKind.KAFKA ? List.of() : List.of(0, 1, 2));
    }

    @Test
    void anUnchangedAssignmentIsSentOnlyInReplyToASubscription() {
        group.configure(ASSIGN_AT_ONCE);
        int epoch = member.join(topic).epoch();

        assertThat(member.heartbeat().assignment()).isNull();
        assertThat(member.send(member.request(topic)).assignment()).isNotNull();
        assertThat(member.partitions(topic)).containsExactly(0, 1, 2);
        assertThat(member.epoch()).isEqualTo(epoch);
    }

    @Test
    void aKnownMemberThatJoinsAgainKeepsItsEpochAndPartitions() {
        group.configure(ASSIGN_AT_ONCE);
        int epoch = member.join(topic).epoch();

        var reply = member.send(member.request(topic).setMemberEpoch(0));

        assertThat(reply.memberEpoch()).isEqualTo(epoch);
        assertThat(reply.assignment().topicPartitions()).hasSize(1);
        assertThat(member.partitions(topic)).containsExactly(0, 1, 2);
    }

    @Test
    void thePreviousEpochIsForgivenAndAnyOtherIsFenced() {
        group.configure(ASSIGN_AT_ONCE);
        int oldest = member.join(topic).epoch();
        int previous = epochAfterAnotherJoins();
        int current = epochAfterAnotherJoins();

        assertError(member.send(member.request().setMemberEpoch(oldest)).errorCode(), Errors.FENCED_MEMBER_EPOCH);
        assertError(member.send(member.request().setMemberEpoch(current + 1)).errorCode(), Errors.FENCED_MEMBER_EPOCH);
        var reply = member.send(member.request().setMemberEpoch(previous));

        assertError(reply.errorCode(), Errors.NONE);
        assertThat(reply.memberEpoch()).isEqualTo(current);
    }

    @Test
    void anInvalidHeartbeatCreatesNoGroup() {
        assertThat(List.of(
                        member.request(topic).setGroupId(""),
                        member.request(topic).setGroupId(" "),
                        member.request(topic).setMemberId(""),
                        member.request(topic).setMemberId("m".repeat(40)),
                        member.request(topic).setRackId(""),
                        member.request(topic).setMemberEpoch(-2),
                        member.request().setSubscribedTopicNames(List.of()),
                        member.request()))
                .allSatisfy(request -> assertError(member.send(request).errorCode(), Errors.INVALID_REQUEST));

        assertError(group.describe().errorCode(), Errors.GROUP_ID_NOT_FOUND);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 2})
    void onlyEpochZeroIntroducesAGroupOrAMember(int epoch) {
        assertError(member.send(member.request().setMemberEpoch(epoch)).errorCode(), Errors.GROUP_ID_NOT_FOUND);

        new RawShareMember(group).subscribe(topic);

        assertError(member.send(member.request().setMemberEpoch(epoch)).errorCode(), Errors.UNKNOWN_MEMBER_ID);
        assertThat(group.describe().members()).hasSize(1);
    }

    @Test
    void aMemberThatLeftIsUnknown() {
        int epoch = member.subscribe(topic).epoch();

        var reply = member.leave();

        assertThat(reply.memberId()).isEqualTo(member.id());
        assertThat(reply.memberEpoch()).isEqualTo(-1);
        assertThat(reply.assignment()).isNull();
        assertError(member.send(member.request().setMemberEpoch(epoch)).errorCode(), Errors.UNKNOWN_MEMBER_ID);
    }

    @Test
    void theGroupsSettingsSetTheIntervalAndRemoveASilentMember() {
        group.configure(set("share.heartbeat.interval.ms", "40"), set("share.session.timeout.ms", "100"));

        assertThat(member.send(member.request(topic)).heartbeatIntervalMs()).isEqualTo(40);

        eventually()
                .untilAsserted(() -> assertThat(group.describe().groupState()).isEqualTo("Empty"));
        assertError(member.send(member.request()).errorCode(), Errors.UNKNOWN_MEMBER_ID);
    }

    private int epochAfterAnotherJoins() {
        int before = member.epoch();
        new RawShareMember(group).subscribe(topic);
        eventually().until(() -> member.heartbeat().memberEpoch() > before);
        return member.epoch();
    }
}
