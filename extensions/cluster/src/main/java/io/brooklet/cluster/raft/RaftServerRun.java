package io.brooklet.cluster.raft;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.cluster.member.RaftGroupDefinition;
import io.brooklet.cluster.peer.RaftPosition;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientAsynchronousProtocol;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.TransferLeadershipRequest;
import org.apache.ratis.server.DivisionInfo;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/** One Ratis server for one Raft group, from its start until it is closed. It is thread-safe. */
final class RaftServerRun implements Closeable {
    private static final long STEP_DOWN_WAIT_MS = 1_000;

    /** For threads that start between counting a thread group and listing it, which would be left out silently. */
    private static final int SPARE_THREAD_SLOTS = 32;

    private final RaftServer server;

    private final RaftServer.Division division;
    private final RaftStateMachine stateMachine;
    private final RaftTransport transport;

    private final ClientId client = ClientId.randomId();
    private final AtomicLong calls = new AtomicLong();

    RaftServerRun(
            RaftServices services, RaftGroupDefinition group, RaftStateMachine stateMachine, RaftTransport transport)
            throws IOException {
        this.stateMachine = stateMachine;
        this.transport = transport;
        RaftGroupId id = services.idOf(group);
        List<RaftPeer> voters = group.replicas().stream()
                .sorted()
                .map(voter -> RaftPeer.newBuilder().setId(peerIdOf(voter)).build())
                .toList();

        // Ratis finds the transport and its metrics through this loader, and its threads inherit it.
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(RaftServerRun.class.getClassLoader());
        try {
            server = RaftServer.newBuilder()
                    .setServerId(peerIdOf(services.self()))
                    .setGroup(RaftGroup.valueOf(id, voters))
                    .setOption(RaftStorage.StartupOption.RECOVER)
                    .setStateMachine(stateMachine)
                    .setProperties(RatisSettings.of(services, group))
                    .setParameters(transport.asParameters())
                    .setThreadGroup(Thread.currentThread().getThreadGroup())
                    .build();
            start(server, services.folderOf(group));
            division = server.getDivision(id);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    RaftServer server() {
        return server;
    }

    DivisionInfo info() {
        return division.getInfo();
    }

    RaftLog log() {
        return division.getRaftLog();
    }

    RaftFolder folder() {
        return stateMachine.data();
    }

    RaftStateMachine stateMachine() {
        return stateMachine;
    }

    RaftTransport transport() {
        return transport;
    }

    /** Null once it has stopped. */
    @Nullable
    RaftPosition position() {
        try {
            TermIndex last = requireNonNullElse(log().getLastEntryTermIndex(), stateMachine.applied());
            return new RaftPosition(info().getCurrentTerm(), last.getTerm(), last.getIndex());
        } catch (IllegalStateException closed) {
            return null;
        }
    }

    /** Returns whether the entry was appended to the leader's log. The state machine sees it once committed. */
    boolean submit(ByteString entry) {
        RaftClientRequest request = RaftClientRequest.newBuilder()
                .setClientId(client)
                .setServerId(server.getId())
                .setGroupId(division.getMemberId().getGroupId())
                .setCallId(calls.incrementAndGet())
                .setMessage(Message.valueOf(entry))
                .setType(RaftClientRequest.writeRequestType())
                .build();
        try {
            // Bypasses the server, which would hand the request to another thread and wait.
            CompletableFuture<RaftClientReply> reply =
                    ((RaftClientAsynchronousProtocol) division).submitClientRequestAsync(request);
            return !reply.isDone()
                    || (!reply.isCompletedExceptionally() && reply.join().isSuccess());
        } catch (IOException | IllegalStateException stopped) {
            return false;
        }
    }

    /** Transfers leadership to the node, or with {@link Leadership#NOBODY} steps down. True if it succeeded. */
    CompletableFuture<Boolean> transferTo(int nodeId, int timeoutMs) {
        var request = new TransferLeadershipRequest(
                client,
                server.getId(),
                division.getMemberId().getGroupId(),
                calls.incrementAndGet(),
                nodeId == Leadership.NOBODY ? null : peerIdOf(nodeId),
                timeoutMs);
        try {
            return server.transferLeadershipAsync(request)
                    .handle((reply, failure) -> reply != null && reply.isSuccess());
        } catch (IOException stopped) {
            return completedFuture(false);
        }
    }

    @Override
    public void close() throws IOException {
        stateMachine.abandon();
        server.close();
        stopElectionTimer();
    }

    /** A Ratis leader that steps down during the close starts a follower's election timer, which would run for ever. */
    private void stopElectionTimer() {
        try {
            for (Thread leader : threadsNamed("LeaderStateImpl")) {
                leader.join(STEP_DOWN_WAIT_MS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        threadsNamed("FollowerState").forEach(Thread::interrupt);
    }

    private List<Thread> threadsNamed(String role) {
        ThreadGroup group = division.getThreadGroup();
        Thread[] threads = new Thread[group.activeCount() + SPARE_THREAD_SLOTS];
        return Arrays.stream(threads, 0, group.enumerate(threads))
                .filter(thread -> thread.getName().equals(division.getMemberId() + "-" + role))
                .toList();
    }

    private void start(RaftServer server, Path storage) throws IOException {
        try {
            server.start();
            folder().sync();
        } catch (IOException | CompletionException e) {
            server.close();
            throw new IOException(
                    "The Raft log in " + storage + " cannot be opened ("
                            + requireNonNullElse(e.getCause(), e).getMessage()
                            + "): fix that, or empty this node's data directory, and it will copy the others'.",
                    e);
        }
    }

    private static RaftPeerId peerIdOf(int nodeId) {
        return RaftPeerId.valueOf(Integer.toString(nodeId));
    }
}
