package io.brooklet.compat;

import static io.brooklet.compat.fixture.Acknowledgement.accept;
import static io.brooklet.compat.fixture.Acknowledgement.reject;
import static io.brooklet.compat.fixture.Acknowledgement.release;
import static io.brooklet.compat.fixture.DeadLetter.OPT_IN;
import static io.brooklet.compat.fixture.DeadLetter.TOPIC_NAME;
import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.RawShareGroup.ASSIGN_AT_ONCE;
import static io.brooklet.compat.fixture.ShareSession.VERSION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.brooklet.compat.fixture.DeadLetter;
import io.brooklet.compat.fixture.NumberedRecords;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawShareGroup;
import io.brooklet.compat.fixture.RawShareMember;
import io.brooklet.compat.fixture.ShareSession;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerKind;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** What share groups keep across {@code kill -9}. The state is built once, and each test checks a group of its own. */
@Tag("full")
class ShareCrashIT extends OwnBrokerScenario {
    private static final int MANY_WRITES = 600;

    private Topic topic;
    private Topic longTopic;
    private Topic letterTopic;
    private ShareSession interrupted;
    private RawShareMember member;

    @BeforeParameterizedClassInvocation
    void buildStateAndKill() throws Exception {
        openConnections();
        topic = NumberedRecords.append(newPartition(), 10).topic();
        longTopic = NumberedRecords.append(newPartition(), MANY_WRITES).topic();
        letterTopic = topics.create("dlq.letters", 1, Map.of(OPT_IN, "true"));
        leaveRecordsInEveryState();
        acceptEveryRecordButTwoOneByOne();
        deadLetterOneRecord();
        member = new RawShareMember(group("members").configure(ASSIGN_AT_ONCE)).join(topic);
        group("altered").startAt(log(topic), 7);
        assertError(group("emptied").startAt(log(topic), 7).deleteOffsets(topic).errorCode(), Errors.NONE);
        assertThat(group("deleted").startAt(log(topic), 7).delete()).isEqualTo(Errors.NONE);
        interrupted = holding("session", topic);

        broker.kill();

        closeConnections();
        startAgain();
    }

    private void leaveRecordsInEveryState() {
        var session = holding("states", topic);
        session.acknowledge(accept(0, 0), accept(2, 2), reject(3, 3), release(4, 5));
        assertThat(session.acquire()).isEqualTo("4-5x2");
        session.acknowledge(release(5, 5));
    }

    /** More writes than Kafka makes between two snapshots. */
    private void acceptEveryRecordButTwoOneByOne() {
        var session = holding("busy", longTopic);
        LongStream.range(0, MANY_WRITES)
                .filter(offset -> offset != 100 && offset != 550)
                .forEach(offset -> session.acknowledge(accept(offset, offset)));
    }

    private void deadLetterOneRecord() {
        group("letters").configure(set(TOPIC_NAME, letterTopic.name()), set("share.delivery.count.limit", "2"));
        holding("letters", topic).acknowledge(reject(0, 0), release(1, 1), accept(2, 9));
        group("letters").awaitLag(log(topic), 1);
    }

    @Test
    void finishedRecordsStayFinishedAndOnlyDeliveriesThatEndedAreCounted() {
        assertThat(session("states", topic).gather(7)).isEqualTo("1-1x1 4-4x2 5-5x3 6-9x1");
        group("states").awaitLag(log(topic), 7);
    }

    @Test
    void everyOneOfManyAcknowledgementsIsKept() {
        assertThat(session("busy", longTopic).gather(2)).isEqualTo("100-100x1 550-550x1");
        group("busy").awaitLag(log(longTopic), 2);
    }

    @Test
    void aCleanStopDoesNotCountTheDeliveriesThatItInterrupts() throws Exception {
        assumeTrue(kind == BrokerKind.BROOKLET, "Another start of Kafka is too slow");
        holding("stopped", topic);

        broker.stop();
        closeConnections();
        startAgain();

        assertThat(session("stopped", topic).acquire()).isEqualTo("0-9x1");
    }

    @Test
    void sessionsAndTheirLocksAreGone() {
        var reply = interrupted.moveTo(connect()).send(VERSION, interrupted.acknowledgeRequest(accept(0, 9)));

        assertError(reply.errorCode(), Errors.SHARE_SESSION_NOT_FOUND);
        assertThat(session("session", topic).acquire()).isEqualTo("0-9x1");
    }

    @Test
    void theDeliveryLimitAndTheDeadLetterTopicStillApplyAndNoLetterIsRepeated() {
        var session = session("letters", topic);
        assertThat(session.acquire()).isEqualTo("1-1x2");

        session.acknowledge(release(1, 1));

        group("letters").awaitLag(log(topic), 0);
        assertThat(DeadLetter.await(log(letterTopic), 2))
                .extracting(DeadLetter::sourceOffset, DeadLetter::deliveryCount)
                .containsExactly(tuple(0L, 1), tuple(1L, 2));
    }

    @Test
    void aMemberGoesOnWithItsEpochAndAssignment() {
        int epoch = member.epoch();

        member.moveTo(group("members")).heartbeat();

        assertThat(member.epoch()).isEqualTo(epoch);
        assertThat(group("members").describe().members().get(0).assignment().topicPartitions())
                .extracting("topicId", "partitions")
                .containsExactly(tuple(topic.id(), List.of(0)));
    }

    @Test
    void alteredOffsetsStayAlteredAndDeletedOnesDeleted() {
        assertThat(session("altered", topic).acquire()).isEqualTo("7-9x1");
        assertThat(group("emptied").describe().groupState()).isEqualTo("Empty");
        assertThat(group("emptied").allOffsets()).isEmpty();
        assertError(group("deleted").describe().errorCode(), Errors.GROUP_ID_NOT_FOUND);
        assertThat(group("deleted").offsets(log(topic)).startOffset()).isEqualTo(-1);
    }

    private ShareSession holding(String groupId, Topic source) {
        group(groupId).startAt(log(source), 0);
        var session = session(groupId, source);
        assertThat(session.acquire()).isEqualTo("0-" + (log(source).endOffset() - 1) + "x1");
        return session;
    }

    private ShareSession session(String groupId, Topic source) {
        return new ShareSession(connect(), group(groupId), log(source));
    }

    private RawShareGroup group(String id) {
        return new RawShareGroup(wire, id);
    }

    private RawPartition log(Topic source) {
        return new RawPartition(wire, source, 0);
    }
}
