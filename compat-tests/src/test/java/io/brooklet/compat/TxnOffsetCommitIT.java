package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawGroup.Committed;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whose offsets a transaction takes. Versions from 5 speak the second protocol. */
class TxnOffsetCommitIT extends TransactionScenario {
    private RawGroup group;
    private RawPartition partition;

    @BeforeEach
    void nameGroupAndPartition() {
        group = newGroup();
        partition = anyPartition();
    }

    @ParameterizedTest
    @Versions(ApiKeys.TXN_OFFSET_COMMIT)
    void everyVersionStoresAnOffsetWithItsMetadata(int version) {
        addGroupIfNeeded(version);

        assertThat(producer.sendOffset(version, group, partition, 7)).isEqualTo(Errors.NONE);
        producer.finish(version < 5 ? 4 : 5, true);

        assertThat(group.stable(9, partition))
                .isEqualTo(new Committed(0, 7, version < 2 ? -1 : 0, "at 7", Errors.NONE));
    }

    @ParameterizedTest
    @Versions(value = ApiKeys.TXN_OFFSET_COMMIT, to = 4)
    void theOriginalProtocolTakesOffsetsOnlyBetweenAddingTheGroupAndTheEnd(int version) {
        Errors notAdded = version < 4 ? Errors.INVALID_TXN_STATE : Errors.TRANSACTION_ABORTABLE;
        assertThat(producer.sendOffset(version, group, partition, 1)).isEqualTo(notAdded);

        new Transactor(TransactionProtocol.ORIGINAL, producer)
                .sendOffset(group, partition, 2)
                .commit();

        assertThat(producer.sendOffset(version, group, partition, 3)).isEqualTo(notAdded);
        assertThat(group.stable(9, partition).offset()).isEqualTo(2);
    }

    @Test
    void theSecondProtocolRefusesAnOffsetThatArrivesAfterTheEnd() {
        new Transactor(TransactionProtocol.V2, producer)
                .sendOffset(group, partition, 2)
                .commit();

        assertThat(producer.sendOffset(5, group, partition, 3)).isEqualTo(Errors.INVALID_PRODUCER_EPOCH);
        assertThat(group.stable(9, partition).offset()).isEqualTo(2);
    }

    @ParameterizedTest
    @Versions(ApiKeys.TXN_OFFSET_COMMIT)
    void onlyTheCurrentProducerMaySendOffsets(int version) {
        addGroupIfNeeded(version);

        assertThat(List.of(
                        producer.atEpoch(1),
                        producer.atEpoch(3),
                        producer.withWrongId(),
                        producer.named(unique("unknown"))))
                .extracting(impostor -> impostor.sendOffset(version, group, partition, 1))
                .containsExactly(
                        Errors.INVALID_PRODUCER_EPOCH,
                        Errors.INVALID_PRODUCER_EPOCH,
                        Errors.INVALID_PRODUCER_ID_MAPPING,
                        Errors.INVALID_PRODUCER_ID_MAPPING);
        assertThat(group.stable(9, partition)).isEqualTo(Committed.nothing(0));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 6})
    void anUnknownPartitionAnEmptyGroupIdAndLongMetadataAreRefused(int version) {
        addGroupIfNeeded(version);
        var wordy = producer.offsetRequest(group, partition, 1);
        wordy.topics().get(0).partitions().get(0).setCommittedMetadata("x".repeat(5000));

        assertThat(producer.sendOffset(version, group, unknownPartition(), 1))
                .isEqualTo(version < 6 ? Errors.UNKNOWN_TOPIC_OR_PARTITION : Errors.UNKNOWN_TOPIC_ID);
        assertThat(producer.sendOffset(version, group, partition.sibling(7), 1))
                .isEqualTo(Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(producer.sendOffset(version, new RawGroup(wire, ""), partition, 1))
                .isEqualTo(Errors.INVALID_GROUP_ID);
        assertThat(producer.sendOffset(version, wordy)).isEqualTo(Errors.OFFSET_METADATA_TOO_LARGE);
        assertThat(group.stable(9, partition)).isEqualTo(Committed.nothing(0));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 6})
    void aProducerThatNamesNoMemberMaySendOffsetsToALiveGroup(int version) {
        newMember(group).settleAlone();
        addGroupIfNeeded(version);

        assertThat(producer.sendOffset(version, group, partition, 1)).isEqualTo(Errors.NONE);
    }

    @ParameterizedTest
    @Versions(value = ApiKeys.TXN_OFFSET_COMMIT, from = 3)
    void aNamedMemberMustBelongToThePresentGeneration(int version) {
        var member = newMember(group).asInstance("instance").settleAlone();
        int generation = member.generation();
        addGroupIfNeeded(version);

        assertThat(List.of(
                        from(member.id(), generation + 1),
                        from(member.id(), -1),
                        from("stranger", generation),
                        from("stranger", generation).setGroupInstanceId("instance"),
                        from(member.id(), generation).setGroupInstanceId("instance")))
                .extracting(request -> producer.sendOffset(version, request))
                .containsExactly(
                        Errors.ILLEGAL_GENERATION,
                        Errors.ILLEGAL_GENERATION,
                        Errors.UNKNOWN_MEMBER_ID,
                        Errors.FENCED_INSTANCE_ID,
                        Errors.NONE);
    }

    @Test
    void aMemberMaySendOffsetsInBothPhasesOfARebalance() {
        var leader = newMember(group).settleAlone();
        newMember(group).startJoin();
        leader.awaitRebalance();
        assertThat(producer.sendOffset(5, from(leader.id(), leader.generation())))
                .isEqualTo(Errors.NONE);

        leader.join();

        assertThat(group.describe().groupState()).isEqualTo("CompletingRebalance");
        assertThat(producer.sendOffset(5, from(leader.id(), leader.generation())))
                .isEqualTo(Errors.NONE);
    }

    @ParameterizedTest
    @CsvSource({"3, ILLEGAL_GENERATION", "5, ILLEGAL_GENERATION", "6, GROUP_ID_NOT_FOUND"})
    void aMemberOfAnUnknownGroupIsRefused(int version, Errors expected) {
        addGroupIfNeeded(version);

        assertThat(producer.sendOffset(version, from("member", 1))).isEqualTo(expected);
    }

    private void addGroupIfNeeded(int version) {
        if (version < 5) {
            assertThat(producer.addOffsets(3, group)).isEqualTo(Errors.NONE);
        }
    }

    private TxnOffsetCommitRequestData from(String memberId, int generation) {
        return producer.offsetRequest(group, partition, 1)
                .setMemberId(memberId)
                .setGenerationIdOrMemberEpoch(generation);
    }
}
