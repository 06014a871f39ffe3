package io.brooklet.cluster.raft;

import io.brooklet.cluster.peer.PeerMessageType;
import io.brooklet.cluster.peer.Peers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotReplyProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotResult;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteReplyProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionReplyProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.rpc.RpcFactory;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerRpc;
import org.apache.ratis.server.ServerFactory;
import org.apache.ratis.server.leader.FollowerInfo;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppender;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedInputStream;
import org.apache.ratis.thirdparty.com.google.protobuf.MessageLite;
import org.apache.ratis.thirdparty.com.google.protobuf.Parser;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.jspecify.annotations.Nullable;

/** The Ratis RPC transport. It uses the peer connections, so that Raft shares their port and security. */
final class RaftTransport implements RaftServerRpc, ServerFactory {
    private static final String PARAMETER = "brooklet.transport";

    private final Peers peers;
    private final int group;
    private final Predicate<RequestVoteRequestProto> mayBeCandidate;
    private final Map<RaftPeerId, LogAppender> appenders = new ConcurrentHashMap<>();

    private volatile @Nullable Watch watch;

    private record Watch(long term, FollowerProgress progress) {}

    /** The RPC type that Ratis instantiates by class name to find this transport. */
    public static final class Type implements RpcType {
        @Override
        public String name() {
            return Type.class.getName();
        }

        @Override
        public RpcFactory newFactory(Parameters parameters) {
            return parameters.getNonNull(PARAMETER, RaftTransport.class);
        }
    }

    RaftTransport(Peers peers, int group, Predicate<RequestVoteRequestProto> mayBeCandidate) {
        this.peers = peers;
        this.group = group;
        this.mayBeCandidate = mayBeCandidate;
    }

    /** Parses without copying: the message shares the buffer. */
    static <M> M parse(Parser<M> parser, ByteBuffer body) throws IOException {
        CodedInputStream in = UnsafeByteOperations.unsafeWrap(
                        body.array(), body.arrayOffset() + body.position(), body.remaining())
                .newCodedInput();
        in.enableAliasing(true);
        return parser.parseFrom(in);
    }

    static int nodeIdOf(RaftPeerId peer) {
        return Integer.parseInt(peer.toString());
    }

    Parameters asParameters() {
        var parameters = new Parameters();
        parameters.put(PARAMETER, this, RaftTransport.class);
        return parameters;
    }

    /** Reports the followers' responses in the term, from now on. */
    void watch(long term, FollowerProgress progress) {
        watch = new Watch(term, progress);
    }

    void sendHeartbeats() {
        appenders.values().stream().filter(LogAppender::isRunning).forEach(LogAppender::triggerHeartbeat);
    }

    /** Sends the commit index to idle followers now, instead of with the next heartbeat. */
    void announceCommit() {
        for (LogAppender appender : appenders.values()) {
            if (appender.isRunning()
                    && appender.getFollower().getCommitIndex()
                            < appender.getRaftLog().getLastCommittedIndex()) {
                appender.triggerHeartbeat();
            }
        }
    }

    @Override
    public RequestVoteReplyProto requestVote(RequestVoteRequestProto request) throws IOException {
        if (!mayBeCandidate.test(request)) {
            throw new IOException("this node is not fit to lead");
        }
        // Ratis ignores a voter with an empty log, in case it lost its disk. The stored floors already guard against
        // that, and a founding node with existing data has only such voters.
        return call(PeerMessageType.REQUEST_VOTE, request.getServerRequest(), request, RequestVoteReplyProto.parser())
                .toBuilder()
                .clearLastEntry()
                .build();
    }

    @Override
    public AppendEntriesReplyProto appendEntries(AppendEntriesRequestProto request) throws IOException {
        long sentNanos = System.nanoTime();
        AppendEntriesReplyProto reply = call(
                PeerMessageType.APPEND_ENTRIES, request.getServerRequest(), request, AppendEntriesReplyProto.parser());
        Watch current = watch;
        if (current != null && current.term == request.getLeaderTerm() && current.term == reply.getTerm()) {
            boolean matches =
                    reply.getResult() == AppendEntriesReplyProto.AppendResult.SUCCESS && request.hasPreviousLog();
            current.progress.acknowledge(
                    nodeIdOf(RaftPeerId.valueOf(request.getServerRequest().getReplyId())),
                    matches
                            ? request.getPreviousLog().getIndex() + request.getEntriesCount()
                            : RaftLog.INVALID_LOG_INDEX,
                    sentNanos);
        }
        LogAppender appender =
                appenders.get(RaftPeerId.valueOf(request.getServerRequest().getReplyId()));
        if (appender != null
                && reply.getResult() == AppendEntriesReplyProto.AppendResult.INCONSISTENCY
                && reply.getNextIndex() == 0) {
            // Ratis never lowers a follower's match index, but this follower has lost its disk.
            appender.getFollower().setSnapshotIndex(RaftLog.INVALID_LOG_INDEX);
        }
        return reply;
    }

    /** Tells Ratis the follower's index, which may be an earlier checkpoint. Adds a back-off, which Ratis lacks. */
    @Override
    public InstallSnapshotReplyProto installSnapshot(InstallSnapshotRequestProto request) throws IOException {
        try {
            InstallSnapshotReplyProto reply = call(
                    PeerMessageType.INSTALL_SNAPSHOT,
                    request.getServerRequest(),
                    request,
                    InstallSnapshotReplyProto.parser());
            LogAppender appender =
                    appenders.get(RaftPeerId.valueOf(request.getServerRequest().getReplyId()));
            if (appender != null && reply.getResult() == InstallSnapshotResult.SNAPSHOT_INSTALLED) {
                appender.getFollower().setSnapshotIndex(reply.getSnapshotIndex());
                appender.getFollower().setAttemptedToInstallSnapshot();
            }
            return reply;
        } catch (IOException e) {
            peers.pause(peers.timeoutMs() / 20);
            throw e;
        }
    }

    @Override
    public StartLeaderElectionReplyProto startLeaderElection(StartLeaderElectionRequestProto request)
            throws IOException {
        return call(
                PeerMessageType.START_ELECTION,
                request.getServerRequest(),
                request,
                StartLeaderElectionReplyProto.parser());
    }

    @Override
    public LogAppender newLogAppender(RaftServer.Division server, LeaderState state, FollowerInfo follower) {
        LogAppender appender = LogAppender.newLogAppenderDefault(server, state, follower);
        appenders.put(follower.getId(), appender);
        return appender;
    }

    @Override
    public RaftServerRpc newRaftServerRpc(RaftServer server) {
        return this;
    }

    @Override
    public RpcType getRpcType() {
        return new Type();
    }

    /** Only Ratis's own clients would use it. */
    @Override
    public InetSocketAddress getInetSocketAddress() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    }

    @Override
    public void start() {
        // The peer connections belong to the node, and outlive a Ratis server.
    }

    @Override
    public void close() {
        appenders.clear();
    }

    @Override
    public void addRaftPeers(Collection<RaftPeer> added) {
        // Addresses come from the settings and the metadata, so that a node can move.
    }

    @Override
    public void handleException(RaftPeerId peer, Exception failure, boolean reconnect) {
        // A failed connection has already been closed.
    }

    private <M> M call(PeerMessageType type, RaftRpcRequestProto header, MessageLite request, Parser<M> reply)
            throws IOException {
        boolean isUrgent = type == PeerMessageType.REQUEST_VOTE || type == PeerMessageType.START_ELECTION;
        return peers.get(nodeIdOf(RaftPeerId.valueOf(header.getReplyId()))).exchange(connection -> {
            connection.send(type, group, request.getSerializedSize(), request::writeTo);
            return parse(reply, connection.awaitResponse(isUrgent ? peers.timeoutMs() : peers.requestTimeoutMs()));
        });
    }
}
