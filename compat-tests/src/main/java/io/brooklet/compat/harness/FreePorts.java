package io.brooklet.compat.harness;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Hands out loopback ports below the ephemeral range, so that no outgoing connection takes one during a restart. */
public final class FreePorts {
    private static final Set<Integer> HANDED_OUT = ConcurrentHashMap.newKeySet();

    /** Of two test JVMs, one has the even ports and one the odd, since a port is not bound as soon as it is handed out. */
    private static final int PARITY = "fork-2".equals(System.getProperty("test.fork")) ? 1 : 0;

    private FreePorts() {}

    public static int next() {
        for (int attempt = 0; attempt < 1000; attempt++) {
            int port = 2 * ThreadLocalRandom.current().nextInt(10_000, 16_000) + PARITY;
            if (HANDED_OUT.add(port) && canBind(BrokerProcess.HOST, port)) {
                return port;
            }
        }
        throw new IllegalStateException("Found no free port between 20000 and 32000.");
    }

    public static boolean canBind(String host, int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(host, port));
            return true;
        } catch (IOException unavailable) {
            return false;
        }
    }
}
