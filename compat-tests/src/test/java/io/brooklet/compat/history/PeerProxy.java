package io.brooklet.compat.history;

import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A loopback port through which one node calls another. While it is cut nothing gets through, and nothing is refused either.
 * What was sent meanwhile arrives when it is mended, as TCP would have it.
 */
final class PeerProxy implements AutoCloseable {
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private boolean isCut;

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

    synchronized void setCut(boolean cut) {
        isCut = cut;
        notifyAll();
    }

    private synchronized void awaitWhole() throws InterruptedException {
        while (isCut) {
            wait();
        }
    }

    private Void connect(Socket caller, int targetPort) throws Exception {
        sockets.add(caller);
        try (caller) {
            awaitWhole();
            try (Socket target = new Socket(BrokerProcess.HOST, targetPort)) {
                caller.setTcpNoDelay(true);
                target.setTcpNoDelay(true);
                threads.submit(() -> carry(caller, target));
                return carry(target, caller);
            }
        } finally {
            sockets.remove(caller);
        }
    }

    private Void carry(Socket from, Socket to) throws IOException, InterruptedException {
        byte[] buffer = new byte[64 * 1024];
        try {
            for (int count = from.getInputStream().read(buffer);
                    count >= 0;
                    count = from.getInputStream().read(buffer)) {
                awaitWhole();
                to.getOutputStream().write(buffer, 0, count);
            }
        } finally {
            awaitWhole();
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
