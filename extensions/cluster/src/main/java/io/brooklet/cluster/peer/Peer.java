package io.brooklet.cluster.peer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.settings.Endpoint;
import io.brooklet.wire.MalformedException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** A blocking client for one other node, with a pool of connections. It is thread-safe. */
public final class Peer {
    /** Well below the time after which the other node closes an idle connection. */
    private static final long MAX_IDLE_NANOS = MILLISECONDS.toNanos(PeerAcceptor.IDLE_MS / 2);

    private final int id;
    private final Endpoint address;
    private final Peers peers;
    private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile @Nullable String foreignClusterId;

    /** An exchange on one connection. It must read every response, so that the connection can be reused. */
    public interface Exchange<T> {
        T over(PeerConnection connection) throws IOException;
    }

    private record Pooled(Socket socket, PeerConnection connection, MembershipState membershipState) {}

    private record Idle(Pooled pooled, long sinceNanos) {}

    Peer(int id, Endpoint address, Peers peers) {
        this.id = id;
        this.address = address;
        this.peers = peers;
    }

    public int id() {
        return id;
    }

    Endpoint address() {
        return address;
    }

    /** The peer's cluster id if its last handshake showed a different cluster, or else null. */
    public @Nullable String foreignClusterId() {
        return foreignClusterId;
    }

    /** Sends only a handshake. Unlike a request, this works even if either node is not a member. */
    public MembershipState handshake() throws IOException {
        Pooled pooled = connect();
        drop(pooled.socket);
        return pooled.membershipState;
    }

    public <Q, A> A call(PeerApi<Q, A> api, Q request, int timeoutMs) throws IOException {
        return exchange(connection -> {
            connection.send(api.type(), api.request().encode(request));
            return api.response().decode(connection.awaitResponse(timeoutMs));
        });
    }

    public <T> T exchange(Exchange<T> exchange) throws IOException {
        Pooled pooled = borrow();
        boolean isReusable = false;
        try {
            T result = exchange.over(pooled.connection);
            isReusable = true;
            return result;
        } catch (PeerRefusedException e) {
            isReusable = true;
            throw e;
        } catch (MalformedException e) {
            throw new IOException("its answer is malformed: " + e.getMessage(), e);
        } finally {
            if (isReusable) {
                idle.push(new Idle(pooled, System.nanoTime()));
            } else {
                drop(pooled.socket);
            }
        }
    }

    /** Closes every connection, which also unblocks threads that are writing to a node that has stopped reading. */
    public void disconnect() {
        sockets.forEach(this::drop);
    }

    @Override
    public String toString() {
        return "node " + id + " at " + address;
    }

    private Pooled borrow() throws IOException {
        for (Idle next = idle.poll(); next != null; next = idle.poll()) {
            if (!next.pooled.socket.isClosed() && System.nanoTime() - next.sinceNanos < MAX_IDLE_NANOS) {
                return next.pooled;
            }
            drop(next.pooled.socket);
        }
        Pooled fresh = connect();
        MembershipState theirs = fresh.membershipState;
        String own = peers.membershipState().clusterId();
        boolean isForeign = theirs.kind() == MembershipState.Kind.MEMBERSHIP
                && !theirs.clusterId().equals(own);
        foreignClusterId = isForeign ? theirs.clusterId() : null;
        if (!theirs.isMemberOf(own)) {
            drop(fresh.socket);
            throw new PeerRefusedException(
                    isForeign
                            ? "it has the data of the cluster " + theirs.clusterId() + ", and this is " + own
                            : "it has not joined yet");
        }
        return fresh;
    }

    private Pooled connect() throws IOException {
        var socket = new Socket();
        sockets.add(socket);
        try {
            peers.requireOpen();
            socket.connect(new InetSocketAddress(address.host(), address.port()), peers.timeoutMs());
            socket.setSoTimeout(PeerAcceptor.HANDSHAKE_TIMEOUT_MS);
            var connection = new PeerConnection(socket, peers.security().asClient(socket, address.host()));
            connection.send(PeerMessageType.HANDSHAKE, PeerHandshake.CODEC.encode(peers.handshakeFor(id)));
            return new Pooled(
                    socket,
                    connection,
                    MembershipState.CODEC.decode(
                            connection.awaitResponse(PeerAcceptor.HANDSHAKE_TIMEOUT_MS, PeerHandshake.MAX_BYTES)));
        } catch (IOException | MalformedException e) {
            drop(socket);
            String reason = e instanceof UnknownHostException ? "its name does not resolve" : e.getMessage();
            throw e instanceof PeerRefusedException refusal ? refusal : new IOException(reason, e);
        }
    }

    private void drop(Socket socket) {
        sockets.remove(socket);
        PeerConnection.close(socket);
    }
}
