package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.brooklet.compat.fixture.EpochMember;
import io.brooklet.compat.fixture.RawConsumer;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerKind;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

/** How a consumer group follows its members' names and patterns, and the topics behind them. */
class SubscriptionsIT extends EpochScenario {
    @Test
    void aChangedSubscriptionGivesUpTheOldTopicBeforeItGetsTheNew() {
        var member = new RawConsumer(group, "member", topic);
        member.join();

        assertThat(member.send(member.request().setSubscribedTopicNames(List.of(other.name())))
                        .epoch())
                .isEqualTo(2);
        assertThat(member.load()).isZero();

        assertThat(member.acknowledge().epoch()).isEqualTo(3);
        assertThat(member.partitions(other)).containsExactlyInAnyOrder(0, 1, 2);
    }

    @Test
    void aMemberFollowsATopicThatIsCreatedGrownDeletedAndCreatedAgain() throws Exception {
        Topic missing = Topic.unknown();
        var member = new RawConsumer(group, "member", missing);
        member.join();
        assertThat(member.load()).isZero();

        Topic created = topics.create(missing.name(), 1, Map.of());
        member.await(created, 0);

        clients.admin()
                .createPartitions(Map.of(created.name(), NewPartitions.increaseTo(2)))
                .all()
                .get();
        member.await(created, 0, 1);

        clients.admin().deleteTopics(List.of(created.name())).all().get();
        Topic again = topics.create(missing.name(), 2, Map.of());
        member.await(again, 0, 1);
        assertThat(member.partitions(created)).isEmpty();
    }

    @Test
    void aPatternMatchesWholeNamesOnly() {
        String prefix = unique("orders");
        Topic matching = topics.create(prefix + "-1", 2, Map.of());
        topics.create(prefix + "-1-retry", 1, Map.of());
        topics.create("old-" + prefix + "-1", 1, Map.of());
        topics.awaitEarlierChanges();

        var member = joinWithPattern(prefix + "-[[:digit:]]+");

        member.await(matching, 0, 1);
        assertThat(member.load()).isEqualTo(2);
    }

    @Test
    void aPatternAddsToTheNamesUntilAnEmptyOneClearsIt() {
        var member = new RawConsumer(group, "member", topic);
        member.send(member.joinRequest().setSubscribedTopicRegex(other.name()));
        member.await(other, 0, 1, 2);
        assertThat(member.partitions(topic)).isEqualTo(ALL);
        assertThat(group.describeAsConsumer(1).members())
                .extracting(m -> m.subscribedTopicRegex())
                .containsExactly(other.name());

        member.send(member.request().setSubscribedTopicRegex(""));

        member.await(other);
        assertThat(member.partitions(topic)).isEqualTo(ALL);
    }

    @Test
    void aPatternAndANameShareATopicAndProtectItsOffsets() {
        var byPattern = joinWithPattern(topic.name() + "|" + other.name());
        byPattern.await(topic, 0, 1, 2, 3);
        var byName = new RawConsumer(group, "by name", topic);

        byName.join();
        EpochMember.settle(byPattern, byName);

        assertThat(byName.partitions()).isNotEmpty().isEqualTo(allBut(byPattern.partitions(topic)));
        assertError(
                group.deleteOffset(other, 0)
                        .topics()
                        .find(other.name())
                        .partitions()
                        .find(0)
                        .errorCode(),
                Errors.GROUP_SUBSCRIBED_TO_TOPIC);
    }

    @Test
    void aPatternPicksUpATopicThatIsCreatedLater() {
        assumeTrue(kind == BrokerKind.BROOKLET, "Kafka passes too, but looks for new matches only every ten seconds.");
        String later = unique("later");
        var member = joinWithPattern(topic.name() + "|" + later);
        member.await(topic, 0, 1, 2, 3);

        member.await(topics.create(later, 1, Map.of()), 0);
    }

    private RawConsumer joinWithPattern(String pattern) {
        var member = new RawConsumer(group, "by pattern");
        var request = member.joinRequest().setSubscribedTopicNames(null).setSubscribedTopicRegex(pattern);
        assertThat(member.send(request).error()).isEqualTo(Errors.NONE);
        return member;
    }
}
