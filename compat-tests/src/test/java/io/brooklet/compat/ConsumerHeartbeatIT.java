package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.brooklet.compat.fixture.RawConsumer;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The form of ConsumerGroupHeartbeat: what it must hold, and when its reply has the assignment. */
class ConsumerHeartbeatIT extends EpochScenario {
    private RawConsumer member;

    @BeforeEach
    void createMember() {
        member = new RawConsumer(group, "member", topic);
    }

    @ParameterizedTest
    @Versions(ApiKeys.CONSUMER_GROUP_HEARTBEAT)
    void everyVersionJoinsHeartbeatsAndLeaves(int version) {
        assertThat(member.call(version, member.joinRequest()).memberId()).isEqualTo("member");
        assertThat(member.partitions()).isEqualTo(ALL);
        assertThat(member.call(version, member.request()).memberEpoch()).isEqualTo(2);
        assertThat(member.call(version, member.request().setMemberEpoch(-1)).memberEpoch())
                .isEqualTo(-1);
    }

    @Test
    void versionZeroLetsTheBrokerChooseTheMemberId() {
        String chosen = member.call(0, member.joinRequest().setMemberId("")).memberId();

        assertThat(chosen).isNotEmpty();
        assertError(member.call(0, member.request().setMemberId(chosen)).errorCode(), Errors.NONE);
        assertError(member.call(0, member.request().setMemberId("")).errorCode(), Errors.INVALID_REQUEST);
    }

    static Stream<Arguments> badJoins() {
        return Stream.of(
                bad("an empty group id", Errors.INVALID_REQUEST, r -> r.setGroupId("")),
                bad("a blank group id", Errors.INVALID_REQUEST, r -> r.setGroupId(" ")),
                bad("an empty member id", Errors.INVALID_REQUEST, r -> r.setMemberId("")),
                bad("an empty instance id", Errors.INVALID_REQUEST, r -> r.setInstanceId("")),
                bad("an empty rack", Errors.INVALID_REQUEST, r -> r.setRackId("")),
                bad("no rebalance timeout", Errors.INVALID_REQUEST, r -> r.setRebalanceTimeoutMs(-1)),
                bad("no list of owned partitions", Errors.INVALID_REQUEST, r -> r.setTopicPartitions(null)),
                bad(
                        "owned partitions",
                        Errors.INVALID_REQUEST,
                        r -> r.setTopicPartitions(List.of(
                                new ConsumerGroupHeartbeatRequestData.TopicPartitions().setPartitions(List.of(0))))),
                bad("no subscription", Errors.INVALID_REQUEST, r -> r.setSubscribedTopicNames(null)),
                bad("a static leave with no instance id", Errors.INVALID_REQUEST, r -> r.setMemberEpoch(-2)),
                bad("an epoch below -2", Errors.INVALID_REQUEST, r -> r.setMemberEpoch(-3)),
                bad("an unknown assignor", Errors.UNSUPPORTED_ASSIGNOR, r -> r.setServerAssignor("sticky")),
                bad("an unclosed pattern", Errors.INVALID_REGULAR_EXPRESSION, r -> r.setSubscribedTopicRegex("(")),
                bad(
                        "a look-ahead, which RE2 lacks",
                        Errors.INVALID_REGULAR_EXPRESSION,
                        r -> r.setSubscribedTopicRegex("(?=a)a")),
                bad(
                        "a back-reference, which RE2 lacks",
                        Errors.INVALID_REGULAR_EXPRESSION,
                        r -> r.setSubscribedTopicRegex("(a)\\1")));
    }

    private static Arguments bad(String name, Errors error, UnaryOperator<ConsumerGroupHeartbeatRequestData> flaw) {
        return arguments(named(name, flaw), error);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badJoins")
    void aBadJoinCreatesNoGroupAndChangesNone(UnaryOperator<ConsumerGroupHeartbeatRequestData> flaw, Errors error) {
        assertThat(member.send(flaw.apply(member.joinRequest())).error()).isEqualTo(error);
        assertThat(group.type()).isEqualTo("none");

        new RawConsumer(group, "resident", topic).join();
        var before = group.describeAsConsumer(1);
        assertThat(member.send(flaw.apply(member.joinRequest())).error()).isEqualTo(error);
        assertThat(group.describeAsConsumer(1)).isEqualTo(before);
    }

    @Test
    void aBadPatternOrAssignorFromAMemberDiscardsTheRestOfItsHeartbeat() {
        member.join();
        var before = group.describeAsConsumer(1);
        var change =
                member.request().setSubscribedTopicNames(List.of(other.name())).setRackId("rack");

        assertThat(member.send(change.duplicate().setSubscribedTopicRegex("[")).error())
                .isEqualTo(Errors.INVALID_REGULAR_EXPRESSION);
        assertThat(member.send(change.duplicate().setServerAssignor("none")).error())
                .isEqualTo(Errors.UNSUPPORTED_ASSIGNOR);

        assertThat(group.describeAsConsumer(1)).isEqualTo(before);
    }

    /** The Java client sends every field after a request has failed, since it may have missed an assignment. */
    @Test
    void aHeartbeatWithEveryFieldGetsTheAssignmentAgain() {
        member.join();

        assertThat(member.send(member.joinRequest().setMemberEpoch(2)).partitions())
                .isEqualTo(ALL);
    }

    @Test
    void aNewRackOrRebalanceTimeoutStartsNoRebalance() {
        member.join();

        assertThat(member.send(member.request().setRackId("rack").setRebalanceTimeoutMs(90_000))
                        .epoch())
                .isEqualTo(2);

        assertThat(group.describeAsConsumer(1).members())
                .extracting(m -> m.rackId())
                .containsExactly("rack");
    }
}
