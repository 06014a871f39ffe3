package io.brooklet.cluster.peer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PeerConnectionTest {
    @Test
    void memoryGrowsWithTheBytesThatArriveAndNotWithTheSizeThatIsAnnounced() throws IOException {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (PeerConnection connection = receiving(100_000_000, new byte[10])) {
            long before = threads.getCurrentThreadAllocatedBytes();

            assertThatIOException()
                    .isThrownBy(() -> connection.awaitResponse(0))
                    .withMessageContaining("closed");

            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(50_000_000);
        }
    }

    @Test
    void aLargeFrameArrivesWhole() throws IOException {
        byte[] body = new byte[9_000_001];
        new Random(1).nextBytes(body);

        try (PeerConnection connection = receiving(body.length, body)) {
            assertThat(connection.awaitResponse(0)).isEqualTo(ByteBuffer.wrap(body));
        }
    }

    private static PeerConnection receiving(int announcedBytes, byte[] body) throws IOException {
        ByteBuffer frame = ByteBuffer.allocate(body.length + 6)
                .putInt(announcedBytes)
                .put((byte) PeerMessageType.RESPONSE.code)
                .put((byte) PeerConnection.NO_GROUP)
                .put(body);
        var socket = new Socket() {
            @Override
            public InputStream getInputStream() {
                return new ByteArrayInputStream(frame.array());
            }

            @Override
            public OutputStream getOutputStream() {
                return OutputStream.nullOutputStream();
            }
        };
        return new PeerConnection(socket, socket);
    }
}
