package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.EpochMember;
import io.brooklet.compat.fixture.EpochMember.Reply;
import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.RawClassicConsumer;
import io.brooklet.compat.fixture.RawConsumer;
import io.brooklet.compat.fixture.RawMember;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Assignment;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A live group changes from the classic protocol to the consumer protocol and back, one request at a time. */
class GroupMigrationIT extends EpochScenario {
    private RawClassicConsumer classic;
    private RawConsumer modern;

    @BeforeEach
    void createMembers() {
        classic = new RawClassicConsumer(newMember(group), topic);
        modern = new RawConsumer(group, "modern", topic);
    }

    @Test
    void aJoinConvertsTheGroupAndTheClassicMemberKeepsItsGenerationAndPartitions() {
        classic.leadAlone(0, 1, 2, 3);

        assertThat(modern.join()).extracting(Reply::epoch, Reply::partitions).containsExactly(2, Set.of());

        assertThat(group.type()).isEqualTo("consumer");
        assertThat(group.describeAsConsumer(1).members())
                .extracting(
                        m -> m.memberId(),
                        m -> (int) m.memberType(),
                        m -> m.memberEpoch(),
                        m -> m.assignment().topicPartitions().size())
                .containsExactlyInAnyOrder(tuple(classic.member().id(), 0, 1, 1), tuple("modern", 1, 2, 0));
        assertThat(classic.member().heartbeat()).isEqualTo(Errors.REBALANCE_IN_PROGRESS);
        assertThat(classic.member().commit(topic, 5)).isEqualTo(Errors.NONE);
    }

    @Test
    void aCooperativeMemberGivesUpPartitionsInTwoRounds() {
        classic.leadAlone(0, 1, 2, 3);
        modern.join();

        Set<Integer> kept = classic.rejoinOwning(ALL);
        assertThat(kept).hasSize(2);
        assertThat(classic.member().generation()).isOne();
        assertThat(classic.member().heartbeat()).isEqualTo(Errors.REBALANCE_IN_PROGRESS);
        EpochMember.settle(modern);
        assertThat(modern.partitions()).isEmpty();

        assertThat(classic.rejoinOwning(kept)).isEqualTo(kept);
        assertThat(classic.member().generation()).isEqualTo(2);
        assertThat(classic.member().heartbeat()).isEqualTo(Errors.NONE);
        assertThat(modern.heartbeat().partitions()).isEqualTo(allBut(kept));
    }

    @Test
    void aClassicNewcomerIsNeverTheLeaderAndIsCalledBackWhenItsPartitionsAreFree() {
        modern.join();

        var joined = classic.member().join();
        assertThat(joined)
                .extracting(j -> j.generationId(), j -> j.leader(), j -> j.members())
                .containsExactly(3, "", List.of());
        assertThat(classic.rejoinOwning(Set.of())).isEmpty();
        assertThat(classic.member().heartbeat()).isEqualTo(Errors.NONE);

        EpochMember.settle(modern);

        assertThat(classic.member().heartbeat()).isEqualTo(Errors.REBALANCE_IN_PROGRESS);
        assertThat(classic.rejoinOwning(Set.of())).hasSize(2).isEqualTo(allBut(modern.partitions()));
    }

    @Test
    void aClassicMemberOfAConsumerGroupGetsTheClassicErrors() {
        mixedGroup();
        RawMember behind = newMember(group).claiming(classic.member().id(), 1);
        behind.joinRequest().setProtocolType("consumer");

        assertThat(behind.heartbeat()).isEqualTo(Errors.ILLEGAL_GENERATION);
        assertThat(behind.commit(other, 1)).isEqualTo(Errors.ILLEGAL_GENERATION);
        assertError(behind.sync(Map.of()).errorCode(), Errors.ILLEGAL_GENERATION);
        assertThat(newMember(group).claiming("modern", 2).heartbeat()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        assertThat(newMember(group).claiming("stranger", 2).leave(5)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
    }

    @Test
    void theGroupTurnsClassicAgainWhenItsLastNewMemberLeaves() {
        mixedGroup();

        modern.leave();

        assertThat(group.type()).isEqualTo("classic");
        assertThat(classic.member().heartbeat()).isEqualTo(Errors.REBALANCE_IN_PROGRESS);
        assertThat(classic.member().join())
                .extracting(j -> j.generationId(), j -> j.leader())
                .containsExactly(3, classic.member().id());
    }

    @Test
    void theGroupStaysAConsumerGroupWhenItsLastClassicMemberLeaves() {
        mixedGroup();

        assertThat(classic.member().leave(5)).isEqualTo(Errors.NONE);

        assertThat(modern.heartbeat().partitions()).isEqualTo(ALL);
        assertThat(group.type()).isEqualTo("consumer");
    }

    @Test
    void aClassicMemberThatFallsSilentIsRemovedAfterItsOwnSessionTimeout() {
        modern.join();
        classic.member().joinRequest().setSessionTimeoutMs(Brokers.MIN_SESSION_TIMEOUT_MS);

        assertThat(classic.member().joinOnce(3).generationId()).isEqualTo(3);

        eventually()
                .untilAsserted(
                        () -> assertThat(GroupProtocol.CONSUMER.describe(group).members())
                                .containsExactly("modern"));
    }

    @Test
    void aStaticMemberChangesItsProtocolBothWaysAndKeepsItsPartitions() {
        classic.member().asInstance("instance");
        classic.leadAlone(0, 1, 2, 3);

        assertThat(modern.asInstance("instance").join().partitions()).isEqualTo(ALL);
        assertThat(GroupProtocol.CONSUMER.describe(group).members()).containsExactly("modern");

        var back = new RawClassicConsumer(newMember(group).asInstance("instance"), topic);
        assertThat(back.rejoinOwning(Set.of())).isEqualTo(ALL);
        assertThat(group.describe().groupState()).isEqualTo("Stable");
    }

    @Test
    void aGroupWhoseAssignorSendsDataOfItsOwnIsNotConverted() {
        classic.leadAloneWith(new Assignment(List.of(topic.partition(0)), ByteBuffer.wrap(Batches.bytes("own"))));

        assertThat(modern.tryJoin().error()).isEqualTo(Errors.GROUP_ID_NOT_FOUND);

        assertThat(group.type()).isEqualTo("classic");
        assertThat(classic.member().heartbeat()).isEqualTo(Errors.NONE);
    }

    @Test
    void aJoinThatIsRefusedOrAHeartbeatThatIsNoJoinConvertsNothing() {
        classic.leadAlone(0, 1, 2, 3);

        assertThat(modern.heartbeat(1, null).error()).isEqualTo(Errors.GROUP_ID_NOT_FOUND);
        assertThat(modern.send(modern.joinRequest().setSubscribedTopicRegex("("))
                        .error())
                .isEqualTo(Errors.INVALID_REGULAR_EXPRESSION);

        assertThat(group.type()).isEqualTo("classic");
        assertThat(classic.member().heartbeat()).isEqualTo(Errors.NONE);
    }

    /** Stable at epoch 2. The classic member is an eager one, which owns nothing when it joins again. */
    private void mixedGroup() {
        classic.leadAlone(0, 1, 2, 3);
        modern.join();
        Set<Integer> kept = classic.rejoinOwning(Set.of());
        assertThat(modern.heartbeat().partitions()).hasSize(2).isEqualTo(allBut(kept));
    }
}
