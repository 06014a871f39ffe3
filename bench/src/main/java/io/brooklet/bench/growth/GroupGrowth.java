package io.brooklet.bench.growth;

import io.brooklet.bench.rows.Unit;
import io.brooklet.bench.trial.Counts;
import io.brooklet.bench.trial.Requests;
import io.brooklet.bench.trial.Trial;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.WireClient;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatResponseData;
import org.apache.kafka.common.message.ListGroupsRequestData;
import org.apache.kafka.common.message.ListGroupsResponseData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.protocol.Errors;

/** Measures how the broker scales with the number of KIP-848 groups, each with one member and one offset. */
final class GroupGrowth implements Study {
    private static final int REBALANCE_TIMEOUT_MS = 60_000;

    @Override
    public String title() {
        return "100 and 1,000 groups";
    }

    @Override
    public int usualSize() {
        return 100;
    }

    @Override
    public void measure(Trial trial, int size, ObjDoubleConsumer<Figure> figures) throws Exception {
        BrokerProcess broker = trial.broker();
        TopicPartition partition = trial.clients().createTopic("shared", 1).get(0);
        long emptyBytes = trial.usage().residentBytes();
        var members = new ArrayList<OffsetCommitRequestData>();
        try (WireClient wire = broker.connect()) {
            figures.accept(Figure.linear("join and commit in each", Unit.MILLISECONDS), Timing.onceMs(() -> {
                for (int i = 0; i < size; i++) {
                    members.add(join(wire, "group-" + i, partition.topic()));
                    Requests.commit(wire, members.get(i), partition, 1);
                }
            }));
            figures.accept(Figure.ADDED_MEMORY, (trial.usage().residentBytes() - emptyBytes) / 1e6);
            figures.accept(
                    Figure.flat("a commit in one", Unit.MICROSECONDS),
                    Timing.medianUs(() -> Requests.commit(wire, members.get(0), partition, 2)));
        }
        figures.accept(
                Figure.flat("clean start, until all are listed", Unit.MILLISECONDS), Timing.cleanStartMs(broker, () -> {
                    try (WireClient wire = broker.connect()) {
                        Counts.require(
                                "groups",
                                size,
                                wire.call(new ListGroupsRequestData(), 4, ListGroupsResponseData.class)
                                        .groups()
                                        .size());
                    }
                }));
    }

    /** Returns the start of a commit from the new member. */
    private static OffsetCommitRequestData join(WireClient wire, String group, String topic) {
        var request = new ConsumerGroupHeartbeatRequestData()
                .setGroupId(group)
                .setMemberId(Uuid.randomUuid().toString())
                .setRebalanceTimeoutMs(REBALANCE_TIMEOUT_MS)
                .setSubscribedTopicNames(List.of(topic))
                .setTopicPartitions(List.of());
        var reply = wire.call(request, 1, ConsumerGroupHeartbeatResponseData.class);
        Errors.forCode(reply.errorCode()).maybeThrow();
        return new OffsetCommitRequestData()
                .setGroupId(group)
                .setMemberId(request.memberId())
                .setGenerationIdOrMemberEpoch(reply.memberEpoch());
    }
}
