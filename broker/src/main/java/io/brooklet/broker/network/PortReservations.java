package io.brooklet.broker.network;

import java.io.IOException;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps ports bound without listening, so that clients are refused and no other program can take the ports. */
final class PortReservations implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PortReservations.class);

    private final List<java.nio.channels.SocketChannel> held = new ArrayList<>();

    /** A port that cannot be held is left free, which does harm only if something else then takes it. */
    void add(SocketAddress address) {
        try {
            var socket = java.nio.channels.SocketChannel.open();
            held.add(socket);
            socket.setOption(StandardSocketOptions.SO_REUSEADDR, true).bind(address);
        } catch (IOException e) {
            LOG.debug("Could not hold {}: {}", address, e.toString());
        }
    }

    /** Lets them all go. More may be added afterwards. */
    @Override
    public void close() throws IOException {
        while (!held.isEmpty()) {
            held.remove(0).close();
        }
    }
}
