package io.brooklet.cluster.route;

import io.brooklet.cluster.peer.Call;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.Subject;
import io.brooklet.coordinator.delivery.Acknowledgement;
import io.brooklet.coordinator.delivery.Demand;
import io.brooklet.coordinator.delivery.Grant;
import io.brooklet.coordinator.delivery.Standing;
import io.brooklet.server.share.ShareSessions.Member;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.ShareFetchResponse.AcquiredRecords;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a node asks of the one that has a share group's positions. */
final class ShareCalls {
    private static final Codec<List<TopicIdPartition>> PARTITIONS = Codec.PARTITION_ID.list();
    private static final Codec<Member> MEMBER =
            Codec.of(Codec.TEXT, Member::groupId, Codec.TEXT, Member::id, Member::new);
    private static final Codec<AcquiredRecords> RANGE = Codec.of(
            Codec.LONG,
            AcquiredRecords::firstOffset,
            Codec.LONG,
            AcquiredRecords::lastOffset,
            Codec.SHORT,
            AcquiredRecords::deliveryCount,
            AcquiredRecords::new);
    private static final Codec<Grant> GRANT = Codec.of(
            RANGE.list(), Grant::ranges, Codec.LONG, Grant::endOffset, Codec.LONG, Grant::sizeBytes, Grant::new);
    private static final Codec<Acknowledgement> ACKNOWLEDGEMENT = Codec.of(
            Codec.LONG,
            Acknowledgement::firstOffset,
            Codec.LONG,
            Acknowledgement::lastOffset,
            Codec.BYTE.list(),
            Acknowledgement::types,
            Acknowledgement::new);
    private static final Codec<Standing> STANDING =
            Codec.of(Codec.LONG, Standing::startOffset, Codec.LONG, Standing::lag, Standing::new);

    /** The waiter stays behind. */
    private static final Codec<Demand> DEMAND = new Codec<>(
            in -> new Demand(
                    Codec.TEXT.read(in),
                    PARTITIONS.read(in),
                    in.int32(),
                    in.int32(),
                    in.bool(),
                    in.int32(),
                    in.int32(),
                    () -> {}),
            (out, demand) -> {
                Codec.TEXT.write(out, demand.memberId());
                PARTITIONS.write(out, demand.partitions());
                out.int32(demand.maxRecords());
                out.int32(demand.batchSize());
                out.bool(demand.exact());
                out.int32(demand.minBytes());
                out.int32(demand.maxBytes());
            });

    static final Call<OfGroup<List<Uuid>>, Result<String>> INITIALIZE =
            new Call<>(Subject.INITIALIZE_SHARES, ofGroup(Codec.UUID.list()), Codec.TEXT.result());
    static final Call<Acquire, Map<TopicIdPartition, Result<Grant>>> ACQUIRE = new Call<>(
            Subject.ACQUIRE,
            Codec.of(
                    Codec.TEXT,
                    Acquire::groupId,
                    DEMAND,
                    Acquire::demand,
                    byPartition(Codec.LONG),
                    Acquire::highWatermarks,
                    byPartition(Codec.INT),
                    Acquire::leaderEpochs,
                    Acquire::new),
            byPartition(GRANT.result()));
    static final Call<Acknowledge, Map<TopicIdPartition, Result<TopicIdPartition>>> ACKNOWLEDGE = new Call<>(
            Subject.ACKNOWLEDGE,
            Codec.of(
                    MEMBER,
                    Acknowledge::member,
                    byPartition(ACKNOWLEDGEMENT.list()),
                    Acknowledge::sent,
                    Codec.FLAG,
                    Acknowledge::mayHaveRenewals,
                    Acknowledge::new),
            byPartition(Codec.PARTITION_ID.result()));
    static final Call<GiveBack, Result<String>> GIVE_BACK = new Call<>(
            Subject.GIVE_BACK,
            Codec.of(
                    MEMBER,
                    GiveBack::member,
                    Codec.PARTITION_ID,
                    GiveBack::partition,
                    RANGE.list(),
                    GiveBack::unsent,
                    GiveBack::new),
            Codec.TEXT.result());
    static final Call<Release, Result<String>> RELEASE = new Call<>(
            Subject.RELEASE,
            Codec.of(MEMBER, Release::member, PARTITIONS, Release::partitions, Release::new),
            Codec.TEXT.result());
    static final Call<String, Result<Map<TopicIdPartition, Standing>>> DESCRIBE = new Call<>(
            Subject.DESCRIBE_SHARES, Codec.TEXT, byPartition(STANDING).result());
    static final Call<OfGroup<Map<TopicIdPartition, Long>>, Result<String>> RESET =
            new Call<>(Subject.RESET_SHARES, ofGroup(byPartition(Codec.LONG)), Codec.TEXT.result());
    static final Call<OfGroup<List<Uuid>>, Result<Set<Uuid>>> DELETE = new Call<>(
            Subject.DELETE_SHARES,
            ofGroup(Codec.UUID.list()),
            Codec.UUID.list().<Set<Uuid>>as(Set::copyOf, List::copyOf).result());

    /** Goes the other way: a member's fetch may now get records. */
    static final Call<Member, Boolean> WAKE = new Call<>(Subject.WAKE, MEMBER, Codec.FLAG);

    record OfGroup<T>(String groupId, T value) {}

    /** The other node reads its own replicas, once they have reached the leader's high watermarks. */
    record Acquire(
            String groupId,
            Demand demand,
            Map<TopicIdPartition, Long> highWatermarks,
            Map<TopicIdPartition, Integer> leaderEpochs) {}

    record Acknowledge(Member member, Map<TopicIdPartition, List<Acknowledgement>> sent, boolean mayHaveRenewals) {}

    record GiveBack(Member member, TopicIdPartition partition, List<AcquiredRecords> unsent) {}

    record Release(Member member, List<TopicIdPartition> partitions) {}

    private ShareCalls() {}

    private static <T> Codec<OfGroup<T>> ofGroup(Codec<T> value) {
        return Codec.of(Codec.TEXT, OfGroup::groupId, value, OfGroup::value, OfGroup::new);
    }

    private static <T> Codec<Map<TopicIdPartition, T>> byPartition(Codec<T> values) {
        return Codec.map(Codec.PARTITION_ID, values);
    }
}
