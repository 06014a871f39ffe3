package io.brooklet.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Chooses free ports for {@code controller.quorum.voters}, which every node needs before any port is bound. */
final class VoterPorts {
    /** Below the ephemeral port range, so that no outgoing connection takes a node's port while it is down. */
    private static final int FIRST = 10_000;

    private static final int COUNT = 10_000;
    private static final AtomicInteger NEXT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(COUNT));

    private VoterPorts() {}

    /** A value for {@code controller.quorum.voters}. */
    static String choose(int nodes) {
        var voters = new ArrayList<String>();
        for (int tried = 0; voters.size() < nodes; tried++) {
            int port = FIRST + Math.floorMod(NEXT.getAndIncrement(), COUNT);
            if (tried == COUNT) {
                throw new IllegalStateException("No port from " + FIRST + " to " + (FIRST + COUNT) + " is free.");
            }
            if (isFree(port)) {
                voters.add((voters.size() + 1) + "@127.0.0.1:" + port);
            }
        }
        return String.join(",", voters);
    }

    private static boolean isFree(int port) {
        try (var probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }
}
