package io.brooklet.cluster.peer;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.slf4j.LoggerFactory;

/** A connection to another node. A frame has a size, a message type, perhaps a Raft group, and a body. Single-threaded. */
public final class PeerConnection implements Closeable {
    /** For message types that do not belong to a Raft group. */
    public static final int NO_GROUP = -1;

    private static final int BUFFER_BYTES = 16 * 1024;

    /** Enough for any Raft request. A larger frame gets its memory only as its bytes arrive. */
    private static final int MAX_TRUSTED_BYTES = 4 << 20;

    private final Socket plain;
    private final DataInputStream in;
    private final DataOutputStream out;

    /** A received frame. Its body is not shared with any other frame. */
    public record Frame(PeerMessageType type, int group, ByteBuffer body) {}

    /** Writes a body of the size that was announced. */
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    /** {@code secured} is {@code plain}, or TLS over it. */
    PeerConnection(Socket plain, Socket secured) throws IOException {
        this.plain = plain;
        plain.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(secured.getInputStream(), BUFFER_BYTES));
        out = new DataOutputStream(new BufferedOutputStream(secured.getOutputStream(), BUFFER_BYTES));
    }

    /** Frames are flushed when the buffer fills, or when this side next waits for a frame. */
    public void send(PeerMessageType type, int group, int sizeBytes, Body body) throws IOException {
        out.writeInt(sizeBytes);
        out.writeByte(type.code);
        out.writeByte(group == NO_GROUP ? NO_GROUP : 0);
        if (group != NO_GROUP) {
            out.writeInt(group);
        }
        body.writeTo(out);
    }

    public void send(PeerMessageType type, ByteBuffer body) throws IOException {
        ByteBuffer onHeap = body.hasArray()
                ? body
                : ByteBuffer.allocate(body.remaining()).put(body).flip();
        send(
                type,
                NO_GROUP,
                onHeap.remaining(),
                target -> target.write(onHeap.array(), onHeap.arrayOffset() + onHeap.position(), onHeap.remaining()));
    }

    /** The body of the next response. Throws {@link PeerRefusedException} if the peer rejected the request. */
    public ByteBuffer awaitResponse(int timeoutMs) throws IOException {
        return awaitResponse(timeoutMs, Integer.MAX_VALUE);
    }

    ByteBuffer awaitResponse(int timeoutMs, int maxBytes) throws IOException {
        Frame frame = receive(timeoutMs, maxBytes);
        if (frame.type == PeerMessageType.REJECTION) {
            throw new PeerRefusedException(Codec.TEXT.decode(frame.body));
        }
        return frame.body;
    }

    Frame receive(int timeoutMs, int maxBytes) throws IOException {
        flush();
        plain.setSoTimeout(timeoutMs);
        try {
            int sizeBytes = in.readInt();
            if (sizeBytes < 0 || sizeBytes > maxBytes) {
                throw new IOException("it does not speak as a node does, or only one side uses TLS");
            }
            PeerMessageType type = PeerMessageType.of(in.readByte());
            int group = in.readByte() == NO_GROUP ? NO_GROUP : in.readInt();
            return new Frame(type, group, ByteBuffer.wrap(readBody(sizeBytes)));
        } catch (EOFException e) {
            throw new IOException("it closed the connection", e);
        } catch (SocketTimeoutException e) {
            // Ratis would take this kind of exception for an interrupt.
            throw new IOException("it said nothing for " + timeoutMs + " ms", e);
        }
    }

    private byte[] readBody(int sizeBytes) throws IOException {
        byte[] body = new byte[Math.min(sizeBytes, MAX_TRUSTED_BYTES)];
        in.readFully(body);
        while (body.length < sizeBytes) {
            int readBytes = body.length;
            body = Arrays.copyOf(body, (int) Math.min(sizeBytes, 2L * readBytes));
            in.readFully(body, readBytes, body.length - readBytes);
        }
        return body;
    }

    void refuse(String reason) throws IOException {
        send(PeerMessageType.REJECTION, Codec.TEXT.encode(reason));
    }

    void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() {
        close(plain);
    }

    /** Closes the plain socket. Closing the TLS socket would wait for a blocked write. */
    static void close(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(PeerConnection.class).debug("A link did not close cleanly: {}", e.toString());
        }
    }
}
