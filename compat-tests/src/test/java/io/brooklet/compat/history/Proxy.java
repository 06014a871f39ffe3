package io.brooklet.compat.history;

import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A loopback port in front of one broker, which advertises it. While the broker is down, connections are closed. */
final class Proxy implements AutoCloseable {
    private interface Task {
        void run() throws IOException, InterruptedException;
    }

    private final int brokerPort;
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Exception> failures = new ConcurrentLinkedQueue<>();
    private volatile Network network = Network.calm(new EventCounts());
    private volatile Tampering tampering = Tampering.NONE;

    Proxy(int brokerPort) throws IOException {
        this.brokerPort = brokerPort;
        listener = new ServerSocket(FreePorts.next(), 200, InetAddress.getByName(BrokerProcess.HOST));
        spawn(() -> {
            while (!listener.isClosed()) {
                Socket accepted = listener.accept();
                spawn(() -> serve(accepted));
            }
        });
    }

    String address() {
        return BrokerProcess.HOST + ":" + listener.getLocalPort();
    }

    void use(Network newNetwork, Tampering newTampering) {
        network = newNetwork;
        tampering = newTampering;
    }

    Network network() {
        return network;
    }

    Tampering tampering() {
        return tampering;
    }

    /** Messages that could not be read, and requests that the broker left unanswered on an open connection. */
    List<Exception> failures() {
        return List.copyOf(failures);
    }

    FrameSocket connectToBroker() throws IOException {
        return FrameSocket.toBroker(brokerPort);
    }

    private void serve(Socket accepted) throws IOException, InterruptedException {
        try (accepted;
                FrameSocket broker = connectToBroker()) {
            Link link = new Link(this, new FrameSocket(accepted), broker);
            spawn(link::carryRequests);
            link.carryReplies();
        }
    }

    private void spawn(Task task) {
        threads.execute(() -> {
            try {
                task.run();
            } catch (SocketTimeoutException | RuntimeException e) {
                failures.add(e);
            } catch (IOException | InterruptedException closed) {
                // A client left, the broker was killed or the proxy was closed: the usual ends of a connection.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
