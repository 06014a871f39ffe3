package io.brooklet.server.network;

import io.brooklet.server.api.Caller;
import io.brooklet.server.api.Dispatcher;
import io.brooklet.server.quota.Throttles;
import io.brooklet.server.security.Gate;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.tls.Tls;
import io.netty.channel.Channel;
import io.netty.channel.socket.SocketChannel;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each accepted Kafka connection its handlers. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing more can be done about a close that fails.
final class Pipelines {
    private static final Logger LOG = LoggerFactory.getLogger(Pipelines.class);

    private final Clients clients;
    private final RequestMemory memory;
    private final int maxRequestBytes;
    private final long maxIdleMs;
    private volatile @Nullable Dispatcher dispatcher;

    Pipelines(BrokerSettings settings) {
        clients = new Clients(settings);
        memory = new RequestMemory(settings);
        maxRequestBytes = settings.integer(BrokerSetting.SOCKET_REQUEST_MAX_BYTES);
        maxIdleMs = settings.number(BrokerSetting.CONNECTIONS_MAX_IDLE_MS);
    }

    void open(Dispatcher ready) {
        dispatcher = ready;
    }

    /** Has later connections closed at once, and returns those that are open. */
    List<Channel> shut() {
        dispatcher = null;
        return clients.all();
    }

    /** It is listed before it looks for the broker, so that {@link #shut} cannot miss one that found it. */
    void install(String listenerName, Gate gate, AddressHint hint, SocketChannel channel) {
        InetSocketAddress remote = channel.remoteAddress();
        if (remote == null) { // The client has gone already.
            channel.close();
            return;
        }
        var closed = new CompletableFuture<Void>();
        var caller = new Caller(
                listenerName, remote, gate.newSession(), new EventLoopScheduler(channel.eventLoop()), closed);
        String refusal = clients.admit(channel, remote.getAddress());
        channel.closeFuture().addListener(done -> {
            clients.remove(channel);
            closed.complete(null);
        });
        Dispatcher current = dispatcher;
        int waitMs =
                refusal != null || current == null ? 0 : current.throttles().chargeConnection(remote.getAddress());
        refusal = waitMs == Throttles.REFUSED ? "that address is beyond its connection_creation_rate" : refusal;
        if (refusal != null) {
            LOG.warn("Refused the connection from {}, because {}.", caller.address(), refusal);
        }
        if (refusal != null || current == null) {
            channel.close();
            return;
        }
        hint.onClient(remote.getAddress());
        Tls tls = gate.tls();
        if (tls != null) {
            TlsLayer.install(channel.pipeline(), tls, caller);
        }
        RequestMemory.Account account = memory.open(() -> evict(caller, channel));
        var connection = new Connection(current, caller, channel, account);
        channel.pipeline()
                .addLast(
                        new FrameDecoder(maxRequestBytes, memory, account, caller.session()),
                        new IdleWatch(maxIdleMs, connection),
                        connection);
        connection.pause(waitMs);
    }

    /** It is a task of its own even on the connection's event loop, which may be in the middle of reading. */
    private void evict(Caller caller, Channel channel) {
        LOG.warn(
                "Closed the connection from {}, because it had held a request the longest when all together exceeded queued.max.request.bytes of {}.",
                caller.address(),
                memory.maxBytes());
        caller.eventLoop().execute(channel::close);
    }
}
