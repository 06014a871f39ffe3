package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.EpochMember;
import io.brooklet.compat.fixture.EpochMember.Reply;
import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.GroupProtocol.Summary;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The timers of consumer and Streams groups, as each group's own settings set them. */
class MemberTimeoutsIT extends EpochScenario {
    @ParameterizedTest
    @EnumSource
    void aSilentMemberIsRemovedAndCanJoinAgain(GroupProtocol protocol) {
        members(protocol);
        // A session keeps the length that it had at the member's last heartbeat, so only the second's is short.
        EpochMember.joinInTurn(first, second);
        group.configure(Map.of(protocol.type() + ".session.timeout.ms", "100"));
        second.heartbeat();

        eventually()
                .untilAsserted(
                        () -> assertThat(protocol.describe(group).members()).containsExactly("first"));

        group.configure(Map.of());
        assertThat(first.heartbeat())
                .extracting(Reply::epoch, Reply::partitions)
                .containsExactly(4, ALL);
        assertThat(second.heartbeat().error()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        assertThat(second.join().epoch()).isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource
    void aStaticMemberThatDoesNotComeBackLosesItsPlace(GroupProtocol protocol) {
        members(protocol);
        EpochMember.joinInTurn(first.asInstance("instance"));
        group.configure(Map.of(protocol.type() + ".session.timeout.ms", "300"));
        first.heartbeat();

        first.leaveForNow();

        eventually()
                .untilAsserted(
                        () -> assertThat(protocol.describe(group).state()).isEqualTo("Empty"));
    }

    @ParameterizedTest
    @EnumSource
    void aMemberThatHeartbeatsButNeverLetsGoIsRemovedAfterItsRebalanceTimeout(GroupProtocol protocol) {
        members(protocol);
        first.withRebalanceTimeout(100).join();
        second.join();

        eventually()
                .untilAsserted(() -> assertThat(first.heartbeat(2, ALL).error()).isEqualTo(Errors.UNKNOWN_MEMBER_ID));

        assertThat(second.heartbeat())
                .extracting(Reply::epoch, Reply::partitions)
                .containsExactly(4, ALL);
    }

    @ParameterizedTest
    @EnumSource
    void theRepliesCarryTheGroupsHeartbeatIntervalOrElseTheBrokers(GroupProtocol protocol) {
        members(protocol);
        assertThat(first.join().intervalMs()).isEqualTo(50);

        group.configure(Map.of(protocol.type() + ".heartbeat.interval.ms", "7000"));

        assertThat(first.heartbeat().intervalMs()).isEqualTo(7000);
    }

    @ParameterizedTest
    @EnumSource
    void theAssignmentIntervalHoldsBackEveryAssignmentButTheFirst(GroupProtocol protocol) {
        members(protocol);
        group.configure(Map.of(protocol.type() + ".assignment.interval.ms", "15000"));

        assertThat(first.join().partitions()).isEqualTo(ALL);
        assertThat(second.join()).extracting(Reply::epoch, Reply::partitions).containsExactly(2, Set.of());
        assertThat(protocol.describe(group))
                .isEqualTo(new Summary(Errors.NONE, "Assigning", 3, 2, Set.of("first", "second")));

        group.configure(Map.of(protocol.type() + ".assignment.interval.ms", "1"));
        EpochMember.settle(first, second);
        assertThat(second.partitions()).hasSize(2);
    }
}
