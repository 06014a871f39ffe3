package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.OldPartition;
import io.brooklet.compat.fixture.OldWire;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.Certificates;
import io.brooklet.compat.harness.FreePorts;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.kafka.common.message.MetadataRequestData;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each client asks for more than the system's socket buffers take, and reads none of it. */
@Tag("full")
class UnreadRepliesIT extends LimitScenario {
    private static final String EVICTION = "an unread reply the longest";
    private static final int WINDOW_BYTES = 4_096;

    @Test
    void manySmallRequestsWaitBehindUnreadReplies() throws Exception {
        start(Map.of());
        byte[] requests = repeated(
                frameOf(RawTopics.metadataRequest(newTopic(500, Map.of()).name()), 1), 15_000);
        var floods = new HashMap<SocketChannel, ByteBuffer>();
        for (int i = 0; i < 20; i++) {
            SocketChannel channel = closedLater(SocketChannel.open());
            channel.setOption(StandardSocketOptions.SO_RCVBUF, WINDOW_BYTES)
                    .connect(new InetSocketAddress(BrokerProcess.HOST, broker.port()));
            channel.configureBlocking(false);
            floods.put(channel, ByteBuffer.wrap(requests));
        }

        for (int round = 0; round < 20; round++) {
            floods.entrySet().removeIf(flood -> !offer(flood.getValue(), flood.getKey()));
            assertAnOrdinaryClientWorks();
        }

        assertThat(floods).isNotEmpty();
        for (SocketChannel channel : floods.keySet()) {
            channel.close();
        }
        assertAnOrdinaryClientWorks();
    }

    @Test
    void largeMetadataRepliesAreDropped() throws Exception {
        start(Map.of());
        for (int i = 0; i < 4; i++) {
            newTopic(10_000, Map.of());
        }

        send(repeated(frameOf(new MetadataRequestData().setTopics(null), 8), 6), 60);

        awaitWarning(EVICTION);
    }

    @Test
    void fetchesFromFilesHoldNextToNothing() throws Exception {
        start(Map.of());

        awaitFirstBytes(send(repeated(frameOf(filledPartition().fetchRequest(0), 12), 5), 60));

        assertAnOrdinaryClientWorks();
        assertNobodyWasClosed();
    }

    @Test
    void fetchesThatWereConvertedInMemoryAreDropped() throws Exception {
        start(Map.of());
        String topic = filledPartition().topic().name();

        for (int i = 0; i < 50; i++) {
            var partition = new OldPartition(new OldWire(connect()), topic);
            for (int request = 0; request < 4; request++) {
                partition.sendFetch(3, 0, 0, 16 * MB);
            }
        }

        awaitWarning(EVICTION);
        new OldPartition(new OldWire(wire), topic).fetch(3, 0).values();
        assertAnOrdinaryClientWorks();
    }

    @Test
    void fetchesAndMetadataOverTlsAreBoundedToo() throws Exception {
        int port = FreePorts.next();
        int tlsPort = FreePorts.next();
        start(
                BrookletLauncher.jar(),
                port,
                Map.of(
                        "listeners",
                        "PLAINTEXT://127.0.0.1:" + port + ",SSL://127.0.0.1:" + tlsPort,
                        "ssl.keystore.location",
                        Certificates.get().file("broker.jks"),
                        "ssl.keystore.password",
                        Certificates.PASSWORD));
        byte[] fetches = repeated(frameOf(filledPartition().fetchRequest(0), 12), 5);
        byte[] metadata = repeated(frameOf(new MetadataRequestData().setTopics(null), 8), 6);
        // More partitions would leave the heap no quarter for the replies.
        for (int i = 0; i < 4; i++) {
            newTopic(10_000, Map.of());
        }
        SSLContext context = trustingContext();

        for (int i = 0; i < 40; i++) {
            context.getSocketFactory()
                    .createSocket(deafSocket(tlsPort), BrokerProcess.HOST, tlsPort, false)
                    .getOutputStream()
                    .write(i < 4 ? fetches : metadata);
        }

        awaitWarning(EVICTION);
    }

    private RawPartition filledPartition() {
        RawPartition partition = newPartition(Map.of());
        for (int i = 0; i < 16; i++) {
            partition.append(Batches.withValueOf(500_000));
        }
        return partition;
    }

    private List<Socket> send(byte[] requests, int clients) throws IOException {
        var sockets = new ArrayList<Socket>();
        for (int i = 0; i < clients; i++) {
            sockets.add(deafSocket(broker.port()));
            sockets.get(i).getOutputStream().write(requests);
        }
        return sockets;
    }

    private Socket deafSocket(int port) throws IOException {
        Socket socket = closedLater(new Socket());
        socket.setReceiveBufferSize(WINDOW_BYTES);
        socket.connect(new InetSocketAddress(BrokerProcess.HOST, port));
        return socket;
    }

    private static void awaitFirstBytes(List<Socket> sockets) {
        sockets.forEach(
                socket -> eventually().until(() -> socket.getInputStream().available() > 0));
    }

    /** Returns whether the connection is still open. */
    private static boolean offer(ByteBuffer bytes, SocketChannel channel) {
        try {
            channel.write(bytes);
            return true;
        } catch (IOException closed) {
            return false;
        }
    }

    private static byte[] repeated(byte[] frame, int times) {
        ByteBuffer all = ByteBuffer.allocate(frame.length * times);
        while (all.hasRemaining()) {
            all.put(frame);
        }
        return all.array();
    }

    private static SSLContext trustingContext() throws Exception {
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(KeyStore.getInstance(
                new File(Certificates.get().file("authority.jks")), Certificates.PASSWORD.toCharArray()));
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
