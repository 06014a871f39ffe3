package io.brooklet.cluster.peer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.settings.Endpoint;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.QuorumVoters;
import io.brooklet.time.SharedThreadPool;
import io.brooklet.wire.MalformedException;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts connections from other nodes on the controller listener, and serves each on its own thread. */
final class PeerAcceptor implements Closeable {
    static final int IDLE_MS = 60_000;
    static final int HANDSHAKE_TIMEOUT_MS = 5_000;

    private static final Logger LOG = LoggerFactory.getLogger(PeerAcceptor.class);
    /** Beyond this, the oldest connection without a handshake is closed, so that such clients cannot block a node. */
    private static final int MAX_UNAUTHENTICATED = 128;

    private static final int PAUSE_AFTER_FAILURE_MS = 100;

    private final Peers peers;
    private final ServerSocket port = new ServerSocket();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Queue<Socket> unauthenticated = new ConcurrentLinkedQueue<>();
    private final Thread acceptor = new Thread(this::acceptAll, "brooklet-peer-acceptor");
    private volatile String lastRefusal = "";

    PeerAcceptor(Peers peers, Listener listener) throws IOException {
        this.peers = peers;
        Endpoint bound = listener.bound();
        try {
            port.setReuseAddress(true);
            port.bind(
                    bound.host().isEmpty()
                            ? new InetSocketAddress(bound.port())
                            : new InetSocketAddress(bound.host(), bound.port()));
        } catch (IOException e) {
            port.close();
            throw new IOException(
                    "Cannot listen for the other nodes on " + bound + " (" + e.getMessage()
                            + "): free that port, or change it in "
                            + (peers.voters().isVoter() ? "controller.quorum.voters." : "listeners."),
                    e);
        }
    }

    void open() {
        acceptor.setDaemon(true);
        acceptor.start();
    }

    int port() {
        return port.getLocalPort();
    }

    boolean isOnLoopback() {
        return port.getInetAddress().isLoopbackAddress();
    }

    void disconnect() {
        sockets.forEach(PeerConnection::close);
    }

    /** Joins the acceptor thread, because the port is not released until that has left accept(). */
    @Override
    public void close() {
        PeerConnection.close(port);
        try {
            acceptor.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        disconnect();
    }

    private void acceptAll() {
        while (!port.isClosed()) {
            try {
                Socket socket = port.accept();
                sockets.add(socket);
                unauthenticated.add(socket);
                if (unauthenticated.size() > MAX_UNAUTHENTICATED) {
                    Optional.ofNullable(unauthenticated.poll()).ifPresent(PeerConnection::close);
                }
                SharedThreadPool.start("brooklet-peer-connection", () -> serve(socket));
            } catch (IOException e) {
                if (!port.isClosed()) {
                    warnOnce("A link from another node could not be accepted (" + e.getMessage() + ").");
                    LockSupport.parkNanos(MILLISECONDS.toNanos(PAUSE_AFTER_FAILURE_MS));
                }
            }
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            peers.requireOpen();
            Socket secured = peers.security().asServer(socket);
            var connection = new PeerConnection(socket, secured);
            OptionalInt peerId = admit(connection, secured);
            unauthenticated.remove(socket);
            while (peerId.isPresent()) {
                handle(peerId.getAsInt(), connection.receive(IDLE_MS, Integer.MAX_VALUE), connection);
            }
            connection.flush();
        } catch (SSLHandshakeException e) {
            warnOnce("Refused a link from " + socket.getInetAddress().getHostAddress() + ": " + e.getMessage() + ".");
        } catch (IOException e) {
            LOG.debug("A link from {} ended: {}", socket.getRemoteSocketAddress(), e.toString());
        } finally {
            unauthenticated.remove(socket);
            sockets.remove(socket);
        }
    }

    /** Handles the handshake. Returns the peer's node id if it may send requests. */
    private OptionalInt admit(PeerConnection connection, Socket secured) throws IOException {
        String refusal;
        try {
            PeerHandshake handshake = PeerHandshake.CODEC.decode(connection
                    .receive(HANDSHAKE_TIMEOUT_MS, PeerHandshake.MAX_BYTES)
                    .body());
            refusal = peers.security().refusalOf(secured, handshake.credentials());
            refusal = refusal != null ? refusal : mismatchOf(handshake, peers.voters());
            if (refusal == null) {
                MembershipState own = peers.membershipState();
                connection.send(PeerMessageType.RESPONSE, MembershipState.CODEC.encode(own));
                return own.isMemberOf(handshake.clusterId()) ? OptionalInt.of(handshake.from()) : OptionalInt.empty();
            }
        } catch (MalformedException e) {
            refusal = "the greeting is malformed: " + e.getMessage();
        }
        warnOnce("Refused a link from " + secured.getInetAddress().getHostAddress() + ", because " + refusal + ".");
        connection.refuse(refusal);
        return OptionalInt.empty();
    }

    private static @Nullable String mismatchOf(PeerHandshake handshake, QuorumVoters voters) {
        if (!handshake.voters().equals(voters.ids())) {
            return "controller.quorum.voters has the ids " + voters.ids() + " on node " + voters.self() + ", and "
                    + handshake.voters() + " on node " + handshake.from();
        }
        return handshake.to() == voters.self()
                ? null
                : "node " + handshake.from() + " called node " + handshake.to() + " at the address of node "
                        + voters.self();
    }

    private void handle(int peerId, PeerConnection.Frame frame, PeerConnection connection) throws IOException {
        try {
            peers.handlerOf(frame.type()).respond(peerId, frame, connection);
        } catch (IOException | MalformedException e) {
            connection.refuse(String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            peers.requireOpen(); // Parts of a node that is stopping fail in their own ways.
            LOG.error("A call from node {} failed. This is a bug in Brooklet: please report it.", peerId, e);
            throw new IOException(e);
        }
    }

    /** A misconfigured node reconnects many times a second. */
    private void warnOnce(String warning) {
        if (!warning.equals(lastRefusal)) {
            lastRefusal = warning;
            LOG.warn(warning);
        }
    }
}
