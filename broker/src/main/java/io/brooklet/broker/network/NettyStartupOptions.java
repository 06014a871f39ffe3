package io.brooklet.broker.network;

import io.brooklet.time.SharedThreadPool;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.LoggerFactory;

/** Shortens the loading of Netty, which is the longest part of a first start. */
public final class NettyStartupOptions {
    private static final AtomicBoolean PRELOADING = new AtomicBoolean();

    /** Those with the slowest initializers, in the order in which a server needs them. */
    private static final List<String> CLASSES = List.of(
            "io.netty.util.internal.PlatformDependent",
            "io.netty.channel.MultiThreadIoEventLoopGroup",
            "io.netty.channel.nio.NioIoHandler",
            "io.netty.channel.SingleThreadIoEventLoop",
            "io.netty.bootstrap.ServerBootstrap",
            "io.netty.channel.socket.nio.NioServerSocketChannel",
            "io.netty.channel.DefaultChannelPipeline");

    private NettyStartupOptions() {}

    /** Begins to load it on another thread, while the broker's settings are read. */
    public static void preload(boolean embedded) {
        if (PRELOADING.compareAndSet(false, true)) {
            if (embedded) {
                // Only pooled buffers gain from Unsafe, and newer JDKs warn the application of its use.
                System.getProperties().putIfAbsent("io.netty.noUnsafe", "true");
            }
            // SLF4J prints a warning if a second thread logs while the first is still setting it up.
            LoggerFactory.getILoggerFactory();
            SharedThreadPool.start("brooklet-preloader", NettyStartupOptions::load);
        }
    }

    /**
     * Netty would scan the network interfaces for an id that nothing here needs, load the flight recorder, and set up
     * a default pool that nothing uses. The embedded jar relocates these names, so an application's own Netty never
     * sees them.
     */
    static void skipPlatformProbes() {
        Properties system = System.getProperties();
        system.putIfAbsent("io.netty.machineId", "00:00:00:00:00:01");
        system.putIfAbsent("io.netty.processId", "1");
        system.putIfAbsent("io.netty.jfr.enabled", "false");
        system.putIfAbsent("io.netty.leakDetection.level", "disabled");
        system.putIfAbsent("io.netty.allocator.type", "unpooled");
    }

    private static void load() {
        skipPlatformProbes();
        try {
            for (String name : CLASSES) {
                Class.forName(name);
            }
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("This is a bug in Brooklet: please report it.", e);
        }
    }
}
