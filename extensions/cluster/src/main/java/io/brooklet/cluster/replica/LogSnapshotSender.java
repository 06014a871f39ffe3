package io.brooklet.cluster.replica;

import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.replication.LogCommand;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.PeerCall;
import io.brooklet.cluster.peer.PeerConnection;
import io.brooklet.cluster.peer.PeerMessageType;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.storage.log.Checkpoint;
import io.brooklet.storage.log.LogSnapshot;
import io.brooklet.storage.remote.RemoteCatalog;
import io.brooklet.storage.remote.RemoteSegment;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.time.Clock;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;

/** Serves copies of this node's partition logs to peers, on the thread of the connection that requests one. */
public final class LogSnapshotSender {
    static final PeerCall<Integer, Inventory> INVENTORY = new PeerCall<>(
            PeerMessageType.INVENTORY,
            Codec.INT,
            Codec.of(
                    Codec.LONG,
                    Inventory::metadataOffset,
                    Codec.map(Codec.PARTITION_ID, ReplicaOffsets.CODEC),
                    Inventory::extents,
                    Inventory::new));

    /** The response is followed by one frame per record batch, encoded as a command, and then an empty frame. */
    static final PeerCall<SnapshotRequest, Outline> COPY = new PeerCall<>(
            PeerMessageType.COPY,
            Codec.of(
                    Codec.PARTITION_ID,
                    SnapshotRequest::id,
                    Codec.LONG,
                    SnapshotRequest::endOffset,
                    Codec.of(Codec.INT, Need::group, Codec.LONG, Need::appliedIndex, Need::new),
                    SnapshotRequest::need,
                    SnapshotRequest::new),
            Codec.of(
                    Codec.FLAG,
                    Outline::isWhole,
                    new Codec<Checkpoint>(Checkpoint::readFields, (out, log) -> log.writeFields(out)),
                    Outline::log,
                    Codec.of(
                                    Codec.LONG,
                                    RemoteCatalog::startOffset,
                                    new Codec<RemoteSegment>(RemoteSegment::read, (out, segment) -> segment.write(out))
                                            .list(),
                                    RemoteCatalog::segments,
                                    RemoteCatalog::new)
                            .optional(),
                    Outline::catalog,
                    Outline::new));

    private final Replicas replicas;
    private final IntToLongFunction appliedIndexOfGroup;
    private final ToLongFunction<TopicIdPartition> syncedEndOffset;
    private final Clock clock;

    /** The offsets of a Raft group's logs. A topic that is missing was deleted below {@code metadataOffset}. */
    record Inventory(long metadataOffset, Map<TopicIdPartition, ReplicaOffsets> extents) {}

    /** Requests a copy of a log. {@code endOffset} is where the requester's own replica ends. */
    record SnapshotRequest(TopicIdPartition id, long endOffset, Need need) {}

    /** The Raft entry that the sender must have applied in the log's group. */
    public record Need(int group, long appliedIndex) {}

    /** The response that precedes the record batches. See {@link LogSnapshot}. */
    record Outline(boolean isWhole, Checkpoint log, Optional<RemoteCatalog> catalog) {
        long endOffset() {
            return log.segments().isEmpty() ? 0 : log.recoveryPoint();
        }
    }

    /** A log that ends before its {@code syncedEndOffset} has lost files, and is not sent. */
    public LogSnapshotSender(
            Replicas replicas,
            IntToLongFunction appliedIndexOfGroup,
            ToLongFunction<TopicIdPartition> syncedEndOffset,
            Clock clock) {
        this.syncedEndOffset = syncedEndOffset;
        this.appliedIndexOfGroup = appliedIndexOfGroup;
        this.replicas = replicas;
        this.clock = clock;
    }

    public void serve(Peers peers) {
        peers.answer(INVENTORY, (caller, group) -> inventoryOf(group));
        peers.respond(
                COPY.subject(), (caller, frame, link) -> send(COPY.question().decode(frame.body()), link));
    }

    private Inventory inventoryOf(int group) throws IOException {
        var extents = new LinkedHashMap<TopicIdPartition, ReplicaOffsets>();
        for (TopicIdPartition id : replicas.of(group)) {
            Partition partition = replicas.find(id);
            if (partition != null) {
                extents.put(id, ReplicaOffsets.of(partition.log()));
            }
        }
        return new Inventory(replicas.metadata().knownOffset(), extents);
    }

    private void send(SnapshotRequest wish, PeerConnection link) throws IOException {
        if (appliedIndexOfGroup.applyAsLong(wish.need.group) < wish.need.appliedIndex) {
            throw new IOException("it has not got as far");
        }
        Partition partition = replicas.find(wish.id);
        if (partition == null) {
            throw new IOException("it has no such topic");
        }
        if (syncedEndOffset.applyAsLong(wish.id) > partition.log().endOffset()) {
            throw new IOException("it has lost records too");
        }
        try (LogSnapshot copy = partition.log().snapshotFor(wish.endOffset)) {
            link.send(
                    PeerMessageType.ANSWER,
                    COPY.answer()
                            .encode(new Outline(copy.isWhole(), copy.outline(), Optional.ofNullable(copy.catalog()))));
            copy.forEachBatch((batch, startsSegment) -> link.send(
                    PeerMessageType.ANSWER,
                    LogCommandCodec.encode(new LogCommand.Append(batch, clock.wallMs(), startsSegment))));
            link.send(PeerMessageType.ANSWER, ByteBuffer.allocate(0));
        } catch (DamageException damage) {
            partition.log().reportDamage(damage);
            throw damage;
        }
    }
}
