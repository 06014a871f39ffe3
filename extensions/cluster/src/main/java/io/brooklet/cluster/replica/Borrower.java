package io.brooklet.cluster.replica;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.cluster.member.Layout;
import io.brooklet.cluster.peer.Link;
import io.brooklet.cluster.peer.Peer;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.replication.LogCommand;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.log.LogCopy;
import io.brooklet.storage.log.LogDraft;
import io.brooklet.storage.remote.RemoteCatalog;
import io.brooklet.storage.remote.RemoteSegment;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fills this node's logs from another node's, where the Raft log no longer can. The caller must hold the group's lock. */
public record Borrower(Replicas replicas, Peers peers) {
    private static final Logger LOG = LoggerFactory.getLogger(Borrower.class);

    /** Returns once every log of the group has all that the other node's had when this was called. */
    public void catchUp(int group, Peer source) throws IOException {
        Lender.Inventory inventory = source.call(Lender.INVENTORY, group, peers.patienceMs());
        if (group != Layout.METADATA_GROUP
                && !replicas.metadata().awaitPublished(inventory.metadataOffset(), peers.patienceMs())) {
            throw new IOException("this node's list of topics is still behind");
        }
        var anyCopy = new Lender.Need(group, -1);
        for (Map.Entry<TopicIdPartition, Extent> theirs : inventory.extents().entrySet()) {
            TopicIdPartition id = theirs.getKey();
            try {
                Partition own = replicas.find(id);
                if (own != null && !Extent.of(own.log()).covers(theirs.getValue())) {
                    copy(source, new Lender.Wish(id, own.log().endOffset(), anyCopy), 0);
                }
            } catch (UnfitException e) {
                copy(source, new Lender.Wish(id, LogCopy.NOTHING_USABLE, anyCopy), 0);
            }
        }
    }

    /** Replaces a log with that of any other node which has got far enough, and whose log reaches the offset. */
    public void mend(TopicIdPartition id, Lender.Need need, long endOffset) throws IOException {
        var refusals = new ArrayList<String>();
        for (Peer source : peers.all()) {
            try {
                copy(source, new Lender.Wish(id, LogCopy.NOTHING_USABLE, need), endOffset);
                LOG.info("Replaced this node's copy of {} with that of {}.", replicas.nameOf(id), source);
                return;
            } catch (IOException e) {
                refusals.add(source + " (" + e.getMessage() + ")");
            }
        }
        throw new IOException(
                "no copy of " + replicas.nameOf(id) + " could be had from " + String.join(" or ", refusals));
    }

    private void copy(Peer source, Lender.Wish wish, long minEndOffset) throws IOException {
        source.exchange(link -> {
            link.send(Lender.COPY.subject(), Lender.COPY.question().encode(wish));
            Lender.Outline outline = Lender.COPY.answer().decode(link.awaitAnswer(peers.patienceMs()));
            if (outline.endOffset() < minEndOffset) {
                throw new IOException("its copy ends at offset " + outline.endOffset());
            }
            if (outline.isWhole()) {
                receiveWhole(wish.id(), outline, link);
            } else {
                receiveTail(wish.id(), outline, link);
            }
            return outline;
        });
    }

    private void receiveWhole(TopicIdPartition id, Lender.Outline outline, Link link) throws IOException {
        Path folder = replicas.store().draftFolder();
        try {
            try (var draft = new LogDraft(replicas.disk(), folder, outline.log())) {
                for (LogCommand.Append next = nextBatch(link); next != null; next = nextBatch(link)) {
                    draft.add(next.batch());
                }
                draft.finish(outline.catalog().orElse(null));
            }
            replicas.replace(id, folder);
        } finally {
            WholeFiles.deleteTree(replicas.disk(), folder);
        }
    }

    /** The tail is applied as the commands that made it, so the segments get the same boundaries. */
    private void receiveTail(TopicIdPartition id, Lender.Outline outline, Link link) throws IOException {
        CompletableFuture<ErrorCode> last = completedFuture(ErrorCode.NONE);
        for (LogCommand.Append next = nextBatch(link); next != null; next = nextBatch(link)) {
            last = replicas.apply(id, next);
        }
        last.join();
        List<SegmentSummary> segments = outline.log().segments();
        if (!segments.isEmpty()) {
            replicas.apply(
                            id,
                            new LogCommand.Roll(
                                    segments.get(segments.size() - 1).baseOffset()))
                    .join();
        }
        if (outline.log().startOffset() > 0) {
            replicas.apply(id, new LogCommand.MoveStart(outline.log().startOffset()))
                    .join();
        }
        for (RemoteSegment uploaded :
                outline.catalog().map(RemoteCatalog::segments).orElse(List.of())) {
            replicas.apply(id, new LogCommand.Uploaded(uploaded)).join();
        }
    }

    private LogCommand.@Nullable Append nextBatch(Link link) throws IOException {
        ByteBuffer frame = link.awaitAnswer(peers.patienceMs());
        if (!frame.hasRemaining()) {
            return null;
        }
        var append = (LogCommand.Append) Commands.read(frame);
        if (!append.batch().isChecksumValid()) {
            throw new IOException("the batch at offset " + append.batch().baseOffset() + " was damaged on its way");
        }
        return append;
    }
}
