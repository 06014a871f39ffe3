package io.brooklet.compat.history;

import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntPredicate;

/**
 * A loopback port through which the other nodes call one node. While a caller is cut off nothing gets through, and nothing is
 * refused either. What was sent meanwhile arrives when it is mended, as TCP would have it.
 */
final class PeerProxy implements AutoCloseable {
    /** A connection begins with a frame's header, the protocol's version, and the caller's id. */
    private static final int CALLER_POSITION = 8;

    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private IntPredicate isCut = caller -> false;

    PeerProxy(int targetPort) throws IOException {
        listener = new ServerSocket(FreePorts.next(), 200, InetAddress.getByName(BrokerProcess.HOST));
        threads.submit(() -> {
            while (true) {
                Socket caller = listener.accept();
                threads.submit(() -> connect(caller, targetPort));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    synchronized void setCut(IntPredicate cut) {
        isCut = cut;
        notifyAll();
    }

    private synchronized void awaitWhole(int callerId) throws InterruptedException {
        while (isCut.test(callerId)) {
            wait();
        }
    }

    private Void connect(Socket caller, int targetPort) throws Exception {
        sockets.add(caller);
        try (caller) {
            byte[] start = caller.getInputStream().readNBytes(CALLER_POSITION + Integer.BYTES);
            int callerId = ByteBuffer.wrap(start).getInt(CALLER_POSITION);
            awaitWhole(callerId);
            try (Socket target = new Socket(BrokerProcess.HOST, targetPort)) {
                caller.setTcpNoDelay(true);
                target.setTcpNoDelay(true);
                target.getOutputStream().write(start);
                threads.submit(() -> carry(caller, target, callerId));
                return carry(target, caller, callerId);
            }
        } finally {
            sockets.remove(caller);
        }
    }

    private Void carry(Socket from, Socket to, int callerId) throws IOException, InterruptedException {
        byte[] buffer = new byte[64 * 1024];
        try {
            for (int count = from.getInputStream().read(buffer);
                    count >= 0;
                    count = from.getInputStream().read(buffer)) {
                awaitWhole(callerId);
                to.getOutputStream().write(buffer, 0, count);
            }
        } finally {
            awaitWhole(callerId);
            to.shutdownOutput();
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
