package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.ErrorCodes.assertFails;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawGroup.Committed;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommittedOffsetsIT extends Scenario {
    private Topic topic;
    private RawGroup group;

    @BeforeEach
    void createTopicAndGroup() {
        topic = topics.create(2);
        group = newGroup();
    }

    @ParameterizedTest
    @Versions(ApiKeys.OFFSET_COMMIT)
    void everyCommitVersionReplacesTheOffset(int version) {
        group.commit(topic, 1, 99);

        assertThat(group.commit(version, group.commitRequest(topic, 1, 42, "note")))
                .isEqualTo(Errors.NONE);

        assertThat(group.committed(topic, 1))
                .isEqualTo(new Committed(1, 42, version >= 6 ? 0 : -1, "note", Errors.NONE));
    }

    @ParameterizedTest
    @Versions(ApiKeys.OFFSET_FETCH)
    void everyFetchVersionReturnsWhatWasCommitted(int version) {
        group.commit(10, group.commitRequest(topic, 1, 42, "note"));
        var stored = new Committed(1, 42, version >= 5 ? 0 : -1, "note", Errors.NONE);

        assertThat(group.committed(version, topic, 0, 1)).containsExactly(Committed.nothing(0), stored);
        if (version >= 2) {
            assertThat(group.allCommitted(version)).containsExactly(stored);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 7, 9})
    void anUnknownGroupOrTopicNameHasNoOffsetAndNoError(int version) {
        assertThat(group.committed(version, topic, 0)).containsExactly(Committed.nothing(0));
        assertThat(group.committed(version, Topic.unknown(), 0)).containsExactly(Committed.nothing(0));
        assertThat(group.allCommitted(version)).isEmpty();
    }

    @Test
    void anUnknownTopicIdIsAnError() {
        assertThat(group.commit(Topic.unknown(), 0, 1)).isEqualTo(Errors.UNKNOWN_TOPIC_ID);
        assertThat(group.committed(10, Topic.unknown(), 0))
                .extracting(Committed::error)
                .containsExactly(Errors.UNKNOWN_TOPIC_ID);
    }

    @Test
    void aCommitToAnUnknownTopicOrPartitionIsRefused() {
        assertThat(group.commit(9, group.commitRequest(Topic.unknown(), 0, 1, "")))
                .isEqualTo(Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(group.commit(topic, 2, 1)).isEqualTo(Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(group.allCommitted(9)).isEmpty();
    }

    @Test
    void aMembersCommitToAnUnknownGroupIsRefused() {
        var request =
                group.commitRequest(topic, 0, 1, "").setMemberId("stranger").setGenerationIdOrMemberEpoch(1);

        assertThat(group.commit(8, request)).isEqualTo(Errors.ILLEGAL_GENERATION);
        assertThat(group.commit(9, request)).isEqualTo(Errors.GROUP_ID_NOT_FOUND);
    }

    @Test
    void metadataIsLimitedAndNullReadsBackEmpty() {
        assertThat(group.commit(9, group.commitRequest(topic, 0, 1, "m".repeat(4096))))
                .isEqualTo(Errors.NONE);
        assertThat(group.commit(9, group.commitRequest(topic, 0, 2, null))).isEqualTo(Errors.NONE);
        assertThat(group.commit(9, group.commitRequest(topic, 0, 3, "m".repeat(4097))))
                .isEqualTo(Errors.OFFSET_METADATA_TOO_LARGE);

        assertThat(group.committed(topic, 0)).isEqualTo(new Committed(0, 2, 0, "", Errors.NONE));
    }

    @Test
    void severalGroupsAreFetchedInOneRequest() throws Exception {
        var other = newGroup();
        group.commit(topic, 0, 1);
        other.commit(topic, 0, 2);

        var offsets = clients.admin()
                .listConsumerGroupOffsets(Map.of(
                        group.id(), new ListConsumerGroupOffsetsSpec(), other.id(), new ListConsumerGroupOffsetsSpec()))
                .all()
                .get();

        assertThat(offsets.get(group.id()).get(topic.partition(0)).offset()).isEqualTo(1);
        assertThat(offsets.get(other.id()).get(topic.partition(0)).offset()).isEqualTo(2);
    }

    @Test
    void deletingATopicDeletesItsOffsets() throws Exception {
        group.commit(topic, 0, 1);
        group.commit(topics.create(1), 0, 2);

        clients.admin().deleteTopics(List.of(topic.name())).all().get();

        eventually()
                .untilAsserted(() -> assertThat(group.allCommitted(9))
                        .extracting(Committed::offset)
                        .containsExactly(2L));
    }

    @Test
    void anOffsetCanBeDeletedUnlessAMemberSubscribesToItsTopic() throws Exception {
        Topic unsubscribed = topics.create(1);
        group.commit(topic, 0, 0);
        group.commit(unsubscribed, 0, 5);
        clients.pollingConsumer(topic, Map.of("group.id", group.id())).awaitOwning(2);

        var result = clients.admin()
                .deleteConsumerGroupOffsets(group.id(), Set.of(topic.partition(0), unsubscribed.partition(0)));

        assertFails(result.partitionResult(topic.partition(0)), Errors.GROUP_SUBSCRIBED_TO_TOPIC);
        result.partitionResult(unsubscribed.partition(0)).get();
        assertThat(group.allCommitted(9)).extracting(Committed::offset).containsExactly(0L);
    }

    @Test
    void offsetsAreDeletedOnlyFromAKnownGroupWhoseSubscriptionsCanBeRead() {
        assertError(group.deleteOffset(topic, 0).errorCode(), Errors.GROUP_ID_NOT_FOUND);

        var member = newMember(group).settleAlone();
        member.commit(topic, 1);
        assertError(group.deleteOffset(topic, 0).errorCode(), Errors.NON_EMPTY_GROUP);

        member.leave(5);
        assertError(
                group.deleteOffset(topic, 7)
                        .topics()
                        .find(topic.name())
                        .partitions()
                        .find(7)
                        .errorCode(),
                Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertError(
                group.deleteOffset(topic, 0)
                        .topics()
                        .find(topic.name())
                        .partitions()
                        .find(0)
                        .errorCode(),
                Errors.NONE);
        assertThat(group.allCommitted(9)).isEmpty();
    }
}
