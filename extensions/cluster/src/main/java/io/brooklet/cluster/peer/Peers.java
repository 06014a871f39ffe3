package io.brooklet.cluster.peer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.Endpoint;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.QuorumVoters;
import io.brooklet.time.Clock;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's peer networking: the acceptor, the request handlers, and a client for each peer. It is thread-safe. */
public final class Peers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Peers.class);

    private final QuorumVoters voters;
    private final int timeoutMs;
    private final PeerSecurity security;
    private final Map<Integer, Peer> others = new ConcurrentSkipListMap<>();
    private final Map<PeerMessageType, FrameHandler> handlers = new ConcurrentHashMap<>();
    private final PeerAcceptor acceptor;
    private volatile Supplier<MembershipState> membershipState;
    private volatile boolean isIsolated;
    private volatile boolean isClosed;

    /** Handles a request on its connection's thread. An {@link IOException} is sent to the peer as a rejection. */
    public interface FrameHandler {
        void respond(int peerId, PeerConnection.Frame frame, PeerConnection connection) throws IOException;
    }

    /** Handles a decoded {@link PeerApi} request, and returns its single response. */
    public interface ApiHandler<Q, A> {
        A handle(int peerId, Q request) throws IOException;
    }

    /** Opens the port. Handshakes get {@code first} as their response until {@link #setMembershipState}. */
    public Peers(BrokerSettings settings, Clock clock, MembershipState first) throws IOException {
        voters = QuorumVoters.of(settings);
        timeoutMs = settings.integer(BrokerSetting.ELECTION_TIMEOUT_MS);
        membershipState = () -> first;
        Listener listener = voters.listener();
        security = new PeerSecurity(settings, listener, clock);
        voters.others()
                .forEach(id -> others.put(
                        id, new Peer(id, requireNonNull(voters.addresses().get(id)), this)));
        acceptor = new PeerAcceptor(this, listener);
        String securityWarning = PeerSecurity.securityWarning(settings, listener);
        if (securityWarning != null && !acceptor.isOnLoopback()) {
            LOG.warn(
                    "The listener {} for the other nodes, on {}, {}.",
                    listener.name(),
                    listener.bound(),
                    securityWarning);
        }
        acceptor.open();
    }

    public QuorumVoters voters() {
        return voters;
    }

    /** The election timeout, of which the cluster's other times are multiples. */
    public int timeoutMs() {
        return timeoutMs;
    }

    /** The timeout for a request that waits for a commit or for the disk. */
    public int requestTimeoutMs() {
        return Math.max(5_000, 3 * timeoutMs);
    }

    public Collection<Peer> all() {
        return others.values();
    }

    public @Nullable Peer find(int id) {
        return others.get(id);
    }

    public Peer get(int id) throws PeerRefusedException {
        Peer peer = others.get(id);
        if (peer == null) {
            throw new PeerRefusedException("node " + id + " is not in the cluster");
        }
        return peer;
    }

    /** Where the other nodes reach this one. */
    public Endpoint advertised() {
        return voters.listener().onPort(acceptor.port()).advertised();
    }

    /** Replaces the addresses of the nodes that are not voters. Those of the voters come from the settings. */
    public synchronized void setRegistered(Map<Integer, Endpoint> addresses) {
        for (Peer peer : List.copyOf(all())) {
            if (!voters.addresses().containsKey(peer.id()) && !peer.address().equals(addresses.get(peer.id()))) {
                others.remove(peer.id());
                peer.disconnect();
            }
        }
        addresses.forEach((id, address) -> {
            if (id != voters.self()) {
                others.computeIfAbsent(id, absent -> new Peer(id, address, this));
            }
        });
    }

    /** Whether a node of this cluster with this node's id answers at another address. */
    public boolean hasTwinAt(Endpoint address) {
        try {
            return !address.equals(advertised())
                    && new Peer(voters.self(), address, this)
                            .handshake()
                            .isMemberOf(membershipState().clusterId());
        } catch (IOException nobodyThere) {
            return false;
        }
    }

    public void setMembershipState(Supplier<MembershipState> current) {
        membershipState = current;
    }

    public void respond(PeerMessageType type, FrameHandler handler) {
        handlers.put(type, handler);
    }

    public <Q, A> void handle(PeerApi<Q, A> api, ApiHandler<Q, A> handler) {
        respond(
                api.type(),
                (peerId, frame, connection) -> connection.send(
                        PeerMessageType.RESPONSE,
                        api.response()
                                .encode(handler.handle(peerId, api.request().decode(frame.body())))));
    }

    /** See {@link Quorum#setIsolated}. */
    public void setIsolated(boolean isolated) {
        isIsolated = isolated;
        if (isolated) {
            acceptor.disconnect();
            all().forEach(Peer::disconnect);
        }
    }

    public boolean isClosed() {
        return isClosed;
    }

    /** Backs off between retries. Throws if the node is stopping. */
    public void pause(long delayMs) throws IOException {
        LockSupport.parkNanos(MILLISECONDS.toNanos(delayMs));
        if (isClosed || Thread.currentThread().isInterrupted()) {
            throw new IOException("The node was stopped while it waited for the others.");
        }
    }

    @Override
    public void close() {
        isClosed = true;
        acceptor.close();
        all().forEach(Peer::disconnect);
    }

    void requireOpen() throws IOException {
        if (isClosed || isIsolated) {
            throw new IOException(isClosed ? "this node is stopping" : "a test has isolated this node");
        }
    }

    PeerSecurity security() {
        return security;
    }

    MembershipState membershipState() {
        return membershipState.get();
    }

    PeerHandshake handshakeFor(int id) {
        MembershipState own = membershipState();
        String clusterId = own.kind() == MembershipState.Kind.MEMBERSHIP ? own.clusterId() : "";
        return new PeerHandshake(voters.self(), id, voters.ids(), clusterId, security.credentials());
    }

    FrameHandler handlerOf(PeerMessageType type) throws PeerRefusedException {
        FrameHandler handler = handlers.get(type);
        if (handler == null) {
            throw new PeerRefusedException("it is still starting");
        }
        return handler;
    }
}
