package io.brooklet.broker.network;

import io.brooklet.broker.api.RequestDispatcher;
import io.brooklet.broker.security.OpenListeners;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.Endpoint;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.traffic.TrafficMonitor;
import io.brooklet.time.SharedThreadPool;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.AdaptiveByteBufAllocator;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.AttributeKey;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.ThreadPerTaskExecutor;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The listening sockets and their event loops. Ports are bound first, and accept clients once the broker is ready. */
public final class SocketServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SocketServer.class);
    private static final String LOOPBACK = "127.0.0.1";
    private static final int MIN_READ_BYTES = 512;
    private static final int FIRST_READ_BYTES = 2 * 1024;
    private static final int MAX_READ_BYTES = 512 * 1024;
    private static final int STOP_TIMEOUT_SECONDS = 5;
    private static final AttributeKey<String> LISTENER = AttributeKey.valueOf("brooklet.listener");

    private final NetworkThreads loops;
    private final ByteBufAllocator allocator;
    private final ConnectionInitializer pipelines;
    private final Map<Integer, Ports> byBroker = new LinkedHashMap<>();

    /** One broker's listening sockets, or the reservations of their ports while it is stopped. */
    private record Ports(List<Channel> listening, PortReservations reservations) {}

    /** Where requests and responses are held. */
    public enum Buffers {
        /** The fastest: outside the heap, for the life of the process. */
        POOLED,
        /** See {@link HeapBuffers}. */
        UNPOOLED
    }

    public SocketServer(BrokerSettings settings, Buffers buffers, TrafficMonitor traffic) {
        NettyStartupOptions.skipPlatformProbes();
        pipelines = new ConnectionInitializer(settings, traffic);
        allocator = buffers == Buffers.POOLED ? new AdaptiveByteBufAllocator() : new HeapBuffers();
        // The pools have caches only on Netty's own kind of thread.
        Executor starter = buffers == Buffers.POOLED
                ? new ThreadPerTaskExecutor(new DefaultThreadFactory("brooklet-network", true))
                : loop -> SharedThreadPool.start("brooklet-network", loop);
        loops = new NetworkThreads(settings.integer(BrokerSetting.NUM_NETWORK_THREADS), starter);
    }

    /** Binds a listener, and returns it with the port that it got. The exception's message is for a person. */
    @SuppressWarnings("AddressSelection") // The literal addresses are meant.
    public synchronized Listener bind(int brokerId, Listener listener, OpenListeners listeners) throws IOException {
        Ports ports = portsOf(brokerId);
        ports.reservations.close();
        Endpoint wanted = listener.bound();
        boolean localhost = wanted.host().equals("localhost");
        var address = wanted.host().isEmpty()
                ? new InetSocketAddress(wanted.port())
                : new InetSocketAddress(localhost ? LOOPBACK : wanted.host(), wanted.port());
        if (address.isUnresolved()) {
            throw new IOException(
                    "The host " + wanted.host() + " does not resolve: give listeners an address of this machine.");
        }
        var hint = new AdvertisedAddressCheck(
                listener.name(), listener.advertised().host());
        Consumer<SocketChannel> onAccept = channel ->
                pipelines.install(brokerId, listener.name(), listeners.securityOf(listener.name()), hint, channel);
        ChannelFuture bound = bind(address, listener.name(), onAccept, ports);
        if (!bound.isSuccess()) {
            throw refusal(wanted, bound.cause(), "--port or listeners");
        }
        int port = portOf(bound);
        if (localhost) {
            // librdkafka may try ::1 first. A machine without IPv6 is fine, but another program there would get our
            // clients.
            ChannelFuture ipv6 = bind(new InetSocketAddress("::1", port), listener.name(), onAccept, ports);
            if (!ipv6.isSuccess() && isInUse(ipv6.cause()) && wanted.port() != 0) {
                throw refusal(wanted, ipv6.cause(), "--port or listeners");
            }
        }
        return listener.onPort(port);
    }

    /** Applies the settings that can change while the broker runs. Call it before {@link #serve(IntFunction)}. */
    public void configure(BrokerSettings settings) {
        pipelines.configure(settings);
        loops.resize(settings.integer(BrokerSetting.NUM_NETWORK_THREADS));
    }

    public synchronized boolean isListening(int brokerId) {
        return !portsOf(brokerId).listening.isEmpty();
    }

    /** Starts to accept clients. Those that came early have been waiting in the system's backlog. */
    public synchronized void serve(IntFunction<@Nullable RequestDispatcher> dispatchers) {
        pipelines.open(dispatchers);
        setAccepting(listening(), true);
    }

    /** The same for one broker, after {@link #dropClients(int)}. */
    public synchronized void accept(int brokerId) {
        setAccepting(portsOf(brokerId).listening, true);
    }

    /**
     * Serves another protocol on the same event loops, until this closes and whatever becomes of the Kafka listeners.
     * Returns the port that it got.
     *
     * @param anyPortWillDo whether to take a free port if the wanted one is in use
     * @param options the settings that choose the address, for the message of a failure
     */
    public int serve(InetSocketAddress address, boolean anyPortWillDo, String options, Consumer<SocketChannel> onAccept)
            throws IOException {
        ServerBootstrap bootstrap = bootstrap(onAccept);
        ChannelFuture bound = bootstrap.bind(address).awaitUninterruptibly();
        if (!bound.isSuccess() && isInUse(bound.cause()) && anyPortWillDo) {
            bound = bootstrap.bind(address.getAddress(), 0).awaitUninterruptibly();
        }
        if (!bound.isSuccess()) {
            throw refusal(
                    new Endpoint(address.getAddress().getHostAddress(), address.getPort()), bound.cause(), options);
        }
        return portOf(bound);
    }

    /** Closes every Kafka connection. New clients wait in the backlog until the next {@link #serve}. */
    public synchronized void dropClients() {
        setAccepting(listening(), false);
        closeAll(pipelines.shut());
    }

    /** The same for one broker, until {@link #accept}. */
    public synchronized void dropClients(int brokerId) {
        dropClientsOf(portsOf(brokerId).listening);
    }

    /** Closes one listener's ports and connections. */
    public synchronized void unbind(int brokerId, String listener) {
        List<Channel> own = portsOf(brokerId).listening.stream()
                .filter(socket -> listener.equals(socket.attr(LISTENER).get()))
                .toList();
        dropClientsOf(own);
        release(own);
        portsOf(brokerId).listening.removeAll(own);
    }

    private void dropClientsOf(List<Channel> own) {
        setAccepting(own, false);
        // A connection that was just accepted is on its way to its event loop, so those are passed through first.
        own.forEach(socket -> socket.eventLoop().submit(() -> {}).awaitUninterruptibly());
        loops.all().forEach(loop -> loop.submit(() -> {}).awaitUninterruptibly());
        closeAll(pipelines.connections().stream()
                .filter(client -> own.contains(client.parent()))
                .toList());
    }

    /** Has the Kafka ports refuse clients, and keeps them for the next {@link #bind}. */
    public synchronized void stopListening() {
        byBroker.keySet().forEach(this::stopListening);
    }

    /** The same for one broker. */
    public synchronized void stopListening(int brokerId) {
        List<Channel> listening = portsOf(brokerId).listening;
        List<SocketAddress> addresses =
                listening.stream().map(Channel::localAddress).toList();
        release(listening);
        listening.clear();
        addresses.forEach(portsOf(brokerId).reservations::add);
    }

    /** Closes the listeners, so that no client is handed to a thread that has stopped, and then every connection. */
    @Override
    public void close() throws IOException {
        closeAll(listening());
        if (!loops.stop(STOP_TIMEOUT_SECONDS)) {
            LOG.warn("The network threads did not stop in time.");
        }
        for (Ports ports : byBroker.values()) {
            ports.reservations.close();
        }
    }

    private static void release(List<Channel> sockets) {
        closeAll(sockets);
        sockets.forEach(socket -> awaitNextSelect(socket.eventLoop()));
    }

    /**
     * The system lets go of a closed socket only at its selector's next select. A timer that the loop sets itself runs after
     * that, whereas one from another thread may be due, and run, at once.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The timer completes the future.
    private static void awaitNextSelect(EventLoop loop) {
        var selected = new CompletableFuture<Boolean>();
        loop.execute(() -> loop.schedule(() -> selected.complete(true), 1, TimeUnit.MILLISECONDS));
        selected.join();
    }

    private Ports portsOf(int brokerId) {
        return byBroker.computeIfAbsent(brokerId, first -> new Ports(new ArrayList<>(), new PortReservations()));
    }

    private List<Channel> listening() {
        var all = new ArrayList<Channel>();
        for (Ports ports : byBroker.values()) {
            all.addAll(ports.listening);
        }
        return all;
    }

    private static void setAccepting(List<Channel> sockets, boolean accepts) {
        for (Channel socket : sockets) {
            socket.config().setAutoRead(accepts);
        }
    }

    private static void closeAll(List<Channel> channels) {
        var closing = new ArrayList<ChannelFuture>();
        for (Channel channel : channels) {
            closing.add(channel.close());
        }
        for (ChannelFuture each : closing) {
            each.awaitUninterruptibly(STOP_TIMEOUT_SECONDS, TimeUnit.SECONDS);
        }
    }

    private ChannelFuture bind(
            InetSocketAddress address, String listener, Consumer<SocketChannel> onAccept, Ports ports) {
        ChannelFuture bound = bootstrap(onAccept)
                .attr(LISTENER, listener)
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.MESSAGE_SIZE_ESTIMATOR, ResponseFrame.SIZES)
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new AdaptiveRecvByteBufAllocator(MIN_READ_BYTES, FIRST_READ_BYTES, MAX_READ_BYTES))
                .bind(address)
                .awaitUninterruptibly();
        if (bound.isSuccess()) {
            ports.listening.add(bound.channel());
        }
        return bound;
    }

    private ServerBootstrap bootstrap(Consumer<SocketChannel> onAccept) {
        return new ServerBootstrap()
                .group(loops)
                .channelFactory((io.netty.channel.ChannelFactory<NioServerSocketChannel>) NioServerSocketChannel::new)
                .handler(new AcceptFailureHandler())
                .childOption(ChannelOption.ALLOCATOR, allocator)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        onAccept.accept(channel);
                    }
                });
    }

    private static int portOf(ChannelFuture bound) {
        return ((InetSocketAddress) bound.channel().localAddress()).getPort();
    }

    private static boolean isInUse(Throwable cause) {
        return cause instanceof BindException
                && String.valueOf(cause.getMessage()).contains("in use");
    }

    private static IOException refusal(Endpoint endpoint, Throwable cause, String option) {
        return new IOException(
                isInUse(cause)
                        ? "Port " + endpoint.port()
                                + " is in use: stop the program that has it, or choose another with " + option + "."
                        : "Brooklet cannot listen on " + endpoint + " (" + cause.getMessage()
                                + "): choose another address with " + option + ".",
                cause);
    }
}
