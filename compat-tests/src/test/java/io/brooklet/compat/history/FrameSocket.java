package io.brooklet.compat.history;

import static io.brooklet.compat.fixture.Waiting.DEFAULT_TIMEOUT;

import io.brooklet.compat.harness.BrokerProcess;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;

/** Reads and writes frames that have their length in front. */
final class FrameSocket implements Closeable {
    private final Socket socket;
    private final DataInputStream in;

    FrameSocket(Socket socket) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    static FrameSocket toBroker(int port) throws IOException {
        Socket socket = new Socket(BrokerProcess.HOST, port);
        socket.setSoTimeout((int) DEFAULT_TIMEOUT.toMillis());
        return new FrameSocket(socket);
    }

    byte[] read() throws IOException {
        byte[] frame = new byte[in.readInt()];
        in.readFully(frame);
        return frame;
    }

    void write(byte[] frame) throws IOException {
        socket.getOutputStream()
                .write(ByteBuffer.allocate(Integer.BYTES + frame.length)
                        .putInt(frame.length)
                        .put(frame)
                        .array());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
