package io.brooklet.server.network;

import static java.util.Objects.requireNonNull;

import io.brooklet.server.api.Apis;
import io.brooklet.server.api.Caller;
import io.brooklet.server.settings.Endpoint;
import io.brooklet.server.settings.Listener;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The listening sockets and their event loops. Ports are bound first, and accept clients once the broker is ready. */
public final class SocketServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SocketServer.class);
    private static final int MIN_READ_BYTES = 512;
    private static final int FIRST_READ_BYTES = 2 * 1024;
    private static final int MAX_READ_BYTES = 512 * 1024;
    private static final int STOP_TIMEOUT_SECONDS = 5;

    private final EventLoopGroup loops;
    private final int maxRequestBytes;
    private final List<Channel> sockets = new ArrayList<>();
    private volatile @Nullable Apis apis;

    public SocketServer(int threads, int maxRequestBytes) {
        this.maxRequestBytes = maxRequestBytes;
        loops = new MultiThreadIoEventLoopGroup(
                threads, new DefaultThreadFactory("brooklet-network", true), NioIoHandler.newFactory());
    }

    /** Binds a listener, and returns it with the port that it got. The exception's message is for a person. */
    @SuppressWarnings("AddressSelection") // The literal addresses are meant.
    public Listener bind(Listener listener) throws IOException {
        Endpoint wanted = listener.bound();
        boolean localhost = wanted.host().equals("localhost");
        var address = wanted.host().isEmpty()
                ? new InetSocketAddress(wanted.port())
                : new InetSocketAddress(localhost ? "127.0.0.1" : wanted.host(), wanted.port());
        if (address.isUnresolved()) {
            throw new IOException(
                    "The host " + wanted.host() + " does not resolve: give listeners an address of this machine.");
        }
        ChannelFuture bound = bind(listener.name(), address);
        if (!bound.isSuccess()) {
            throw refusal(wanted, bound.cause());
        }
        int port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
        if (localhost) {
            // librdkafka may try ::1 first. A machine without IPv6 is fine, but another program there would get our
            // clients.
            ChannelFuture ipv6 = bind(listener.name(), new InetSocketAddress("::1", port));
            if (!ipv6.isSuccess() && isInUse(ipv6.cause()) && wanted.port() != 0) {
                throw refusal(wanted, ipv6.cause());
            }
        }
        return listener.onPort(port);
    }

    /** Starts to accept clients. Those that came early have been waiting in the system's backlog. */
    public void serve(Apis readyApis) {
        apis = readyApis;
        sockets.forEach(socket -> socket.config().setAutoRead(true));
    }

    /** Closes the listeners, so that no client is handed to a thread that has stopped, and then every connection. */
    @Override
    public void close() {
        sockets.forEach(socket -> socket.close().awaitUninterruptibly(STOP_TIMEOUT_SECONDS, TimeUnit.SECONDS));
        if (!loops.shutdownGracefully(0, STOP_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .awaitUninterruptibly(2L * STOP_TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
            LOG.warn("The network threads did not stop in time.");
        }
    }

    private ChannelFuture bind(String listenerName, InetSocketAddress address) {
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channelFactory((io.netty.channel.ChannelFactory<NioServerSocketChannel>) NioServerSocketChannel::new)
                .option(ChannelOption.AUTO_READ, false)
                .handler(new AcceptFailures())
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(ChannelOption.MESSAGE_SIZE_ESTIMATOR, ResponseFrame.SIZES)
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new AdaptiveRecvByteBufAllocator(MIN_READ_BYTES, FIRST_READ_BYTES, MAX_READ_BYTES))
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        var closed = new CompletableFuture<Void>();
                        channel.closeFuture().addListener(done -> closed.complete(null));
                        var caller = new Caller(
                                listenerName,
                                channel.remoteAddress(),
                                new EventLoopScheduler(channel.eventLoop()),
                                closed);
                        channel.pipeline()
                                .addLast(
                                        new FrameDecoder(maxRequestBytes),
                                        new Connection(requireNonNull(apis), caller, channel));
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (bound.isSuccess()) {
            sockets.add(bound.channel());
        }
        return bound;
    }

    private static boolean isInUse(Throwable cause) {
        return cause instanceof BindException
                && String.valueOf(cause.getMessage()).contains("in use");
    }

    private static IOException refusal(Endpoint endpoint, Throwable cause) {
        return new IOException(
                isInUse(cause)
                        ? "Port " + endpoint.port()
                                + " is in use: stop the program that has it, or choose another with --port or listeners."
                        : "Brooklet cannot listen on " + endpoint + " (" + cause.getMessage()
                                + "): choose another address with --port or listeners.",
                cause);
    }
}
