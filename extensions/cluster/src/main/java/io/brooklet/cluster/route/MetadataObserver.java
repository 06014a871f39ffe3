package io.brooklet.cluster.route;

import io.brooklet.cluster.member.GroupLeaders;
import io.brooklet.cluster.member.RaftGroupDefinition;
import io.brooklet.cluster.peer.Peer;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.cluster.replica.LogSnapshotFetcher;
import io.brooklet.cluster.replica.Replicas;
import io.brooklet.time.SchedulerThread;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the metadata log of a node that has no vote up to date, by copying what the leader has committed. */
public final class MetadataObserver implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MetadataObserver.class);
    private static final int RETRY_MS = 20;

    private final Peers peers;
    private final Replicas replicas;
    private final GroupLeaders leaders;
    private final SchedulerThread thread = new SchedulerThread("brooklet-metadata-observer");

    public MetadataObserver(Peers peers, Replicas replicas, GroupLeaders leaders) {
        this.peers = peers;
        this.replicas = replicas;
        this.leaders = leaders;
        thread.execute(this::follow);
    }

    /** Close the peer connections first. */
    @Override
    public void close() {
        thread.close();
    }

    private void follow() {
        int delayMs = RETRY_MS;
        try {
            Peer leader = peers.get(leaders.of(RaftGroupDefinition.METADATA).nodeId());
            if (leader.call(
                    ReplicatedMetadata.AWAIT, replicas.metadata().publishedOffset() + 1, peers.requestTimeoutMs())) {
                LogSnapshotFetcher.of(RaftGroupDefinition.METADATA, replicas, peers)
                        .catchUp(RaftGroupDefinition.METADATA, leader);
            }
            delayMs = 0;
        } catch (IOException e) {
            LOG.debug("The metadata could not be copied, and will be tried again: {}", e.toString());
        } finally {
            thread.schedule(delayMs, this::follow);
        }
    }
}
