package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.EpochMember;
import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.Topic;
import java.util.Collections;
import java.util.List;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestGroup;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Who may commit, fetch and delete the offsets of a consumer or Streams group. */
class MemberOffsetsIT extends EpochScenario {
    @ParameterizedTest
    @EnumSource
    void theCurrentEpochCommitsAnyPartitionFromVersionNine(GroupProtocol protocol) {
        stablePair(protocol);

        assertThat(group.commit(8, first.commitRequest(topic, 0, 8))).isEqualTo(Errors.UNSUPPORTED_VERSION);
        assertThat(group.allCommitted(9)).isEmpty();

        assertThat(group.commit(9, first.commitRequest(topic, any(second), 9))).isEqualTo(Errors.NONE);
        assertThat(group.commit(10, first.commitRequest(other, 0, 10))).isEqualTo(Errors.NONE);
        assertThat(group.allCommitted(9)).extracting(c -> c.offset()).containsExactlyInAnyOrder(9L, 10L);
    }

    @ParameterizedTest
    @EnumSource
    void anOlderEpochCommitsOnlyWhatTheMemberHasHeldSinceThen(GroupProtocol protocol) {
        stablePair(protocol);

        assertThat(first.commit(2, topic, any(second), 1)).isEqualTo(Errors.STALE_MEMBER_EPOCH);
        assertThat(second.commit(2, topic, any(second), 2)).isEqualTo(Errors.STALE_MEMBER_EPOCH);
        assertThat(first.commit(1, topic, any(first), 3)).isEqualTo(Errors.STALE_MEMBER_EPOCH);
        assertThat(first.commit(2, topic, any(first), 4)).isEqualTo(Errors.NONE);

        assertThat(group.allCommitted(9)).extracting(c -> c.offset()).containsExactly(4L);
    }

    @ParameterizedTest
    @EnumSource
    void oneStalePartitionFailsTheWholeCommit(GroupProtocol protocol) {
        stablePair(protocol);
        var request = first.commitRequest(topic, any(first), 1).setGenerationIdOrMemberEpoch(2);
        var partitions = request.topics().get(0).partitions();
        partitions.add(partitions.get(0).duplicate().setPartitionIndex(any(second)));

        assertThat(group.commit(10, request)).isEqualTo(Errors.STALE_MEMBER_EPOCH);
        assertThat(group.allCommitted(9)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aMemberCommitsThePartitionsThatItIsGivingUp(GroupProtocol protocol) {
        members(protocol);
        first.join();
        second.join();
        int revoked = Collections.min(allBut(first.heartbeat().partitions()));

        assertThat(first.commit(2, topic, revoked, 7)).isEqualTo(Errors.NONE);
        assertThat(group.committed(topic, revoked).offset()).isEqualTo(7);
    }

    @ParameterizedTest
    @EnumSource
    void aNewerEpochAStrangerAndAnOutsiderAreRefusedUntilTheGroupIsEmpty(GroupProtocol protocol) {
        members(protocol);
        first.join();

        assertThat(first.commit(3, topic, 0, 1)).isEqualTo(Errors.STALE_MEMBER_EPOCH);
        assertThat(second.commit(2, topic, 0, 2)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        assertThat(group.commit(topic, 0, 3)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        assertThat(group.allCommitted(9)).isEmpty();

        first.leave();
        assertThat(group.commit(topic, 0, 4)).isEqualTo(Errors.NONE);
        assertThat(group.type()).isEqualTo(protocol.type());
    }

    @ParameterizedTest
    @EnumSource
    void aTransactionalCommitKeepsTheSameRulesAndNamesAStaleEpochOnlyFromVersionSix(GroupProtocol protocol) {
        stablePair(protocol);
        RawProducer producer = newTransactionalId().start();
        var request = producer.offsetRequest(group, new RawPartition(wire, topic, any(second)), 7);

        assertThat(producer.sendOffset(5, from(request, "first", 2))).isEqualTo(Errors.ILLEGAL_GENERATION);
        assertThat(producer.sendOffset(6, from(request, "first", 2))).isEqualTo(Errors.STALE_MEMBER_EPOCH);
        assertThat(producer.sendOffset(6, from(request, "stranger", 3))).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        assertThat(producer.sendOffset(6, from(request, "second", 3))).isEqualTo(Errors.NONE);

        producer.finish(5, true);
        eventually()
                .untilAsserted(() ->
                        assertThat(group.committed(topic, any(second)).offset()).isEqualTo(7));
    }

    @ParameterizedTest
    @EnumSource
    void aFetchThatNamesAMemberNeedsItsExactEpoch(GroupProtocol protocol) {
        stablePair(protocol);

        assertThat(fetch(null, -1)).isEqualTo(Errors.NONE);
        assertThat(fetch("first", 3)).isEqualTo(Errors.NONE);
        assertThat(fetch("first", 2)).isEqualTo(Errors.STALE_MEMBER_EPOCH);
        assertThat(fetch("first", 4)).isEqualTo(Errors.STALE_MEMBER_EPOCH);
        assertThat(fetch("stranger", 3)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
    }

    @ParameterizedTest
    @EnumSource
    void anOffsetCanBeDeletedOnlyWhileNobodyReadsItsTopic(GroupProtocol protocol) {
        members(protocol);
        first.join();
        first.commit(2, topic, 0, 1);
        first.commit(2, other, 0, 2);

        assertThat(deleteOffset(topic)).isEqualTo(Errors.GROUP_SUBSCRIBED_TO_TOPIC);
        assertThat(deleteOffset(other)).isEqualTo(Errors.NONE);
        assertThat(group.allCommitted(9)).extracting(c -> c.offset()).containsExactly(1L);
    }

    private static int any(EpochMember member) {
        return Collections.min(member.partitions());
    }

    private static TxnOffsetCommitRequestData from(TxnOffsetCommitRequestData request, String member, int epoch) {
        return request.setMemberId(member).setGenerationIdOrMemberEpoch(epoch);
    }

    private Errors fetch(String member, int epoch) {
        var asked = new OffsetFetchRequestGroup()
                .setGroupId(group.id())
                .setMemberId(member)
                .setMemberEpoch(epoch);
        var request = new OffsetFetchRequestData().setGroups(List.of(asked.setTopics(null)));
        return Errors.forCode(wire.call(request, 9, OffsetFetchResponseData.class)
                .groups()
                .get(0)
                .errorCode());
    }

    private Errors deleteOffset(Topic of) {
        var reply = group.deleteOffset(of, 0);
        assertError(reply.errorCode(), Errors.NONE);
        return Errors.forCode(
                reply.topics().find(of.name()).partitions().find(0).errorCode());
    }
}
