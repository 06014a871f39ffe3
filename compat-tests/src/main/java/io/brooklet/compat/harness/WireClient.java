package io.brooklet.compat.harness;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.kafka.common.message.ApiMessageType;
import org.apache.kafka.common.message.RequestHeaderData;
import org.apache.kafka.common.message.ResponseHeaderData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;

/**
 * One connection that sends exactly what it is told to: any version of any request, without ApiVersions first and
 * without retries. It is strict about replies, which must come in order and have no bytes to spare.
 */
public class WireClient implements AutoCloseable {
    public static final String CLIENT_ID = "wire-client";

    private static final int TIMEOUT_MS = 30_000;

    private final Socket socket = new Socket();
    private final DataInputStream in;
    private final Deque<RequestHeaderData> awaited = new ArrayDeque<>();
    private int nextCorrelationId = 1;

    public WireClient(String host, int port) {
        this(host, port, Duration.ofMillis(TIMEOUT_MS));
    }

    public WireClient(String host, int port, Duration replyLimit) {

        try {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout((int) replyLimit.toMillis());
            socket.connect(new InetSocketAddress(host, port), TIMEOUT_MS);
            in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        } catch (IOException e) {
            closeSocket();
            throw new UncheckedIOException(e);
        }
    }

    /** Sends a request and reads its reply. */
    public <R extends ApiMessage> R call(ApiMessage request, int version, Class<R> replyType) {
        send(request, version);
        return receive(replyType);
    }

    /** Sends a request whose reply a later {@link #receive} reads. Several may be in flight. */
    public void send(ApiMessage request, int version) {
        RequestHeaderData header = header(request.apiKey(), version);
        expectReplyTo(header);
        write(Frames.of(header, Frames.encode(request, version)));
    }

    /** A header with the next correlation id, for a frame that the caller builds. */
    public RequestHeaderData header(short apiKey, int version) {
        return new RequestHeaderData()
                .setRequestApiKey(apiKey)
                .setRequestApiVersion((short) version)
                .setCorrelationId(nextCorrelationId++)
                .setClientId(CLIENT_ID);
    }

    /** Announces the reply to a frame that the caller builds. It is read in the layout of the header's version. */
    public void expectReplyTo(RequestHeaderData header) {
        awaited.add(header);
    }

    public void write(byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the reply to the oldest unanswered request. */
    public <R extends ApiMessage> R receive(Class<R> replyType) {
        RequestHeaderData request = awaited.remove();
        ApiMessageType api = ApiMessageType.fromApiKey(request.requestApiKey());
        short version = request.requestApiVersion();
        ByteBufferAccessor frame = new ByteBufferAccessor(readFrame());
        int correlationId = new ResponseHeaderData(frame, api.responseHeaderVersion(version)).correlationId();
        if (correlationId != request.correlationId()) {
            throw new IllegalStateException(
                    "Expected the reply to " + request + " but got correlation id " + correlationId + ".");
        }
        ApiMessage reply = api.newResponse();
        reply.read(frame, version);
        if (frame.remaining() > 0) {
            throw new IllegalStateException(
                    "The reply to " + request + " has " + frame.remaining() + " bytes to spare.");
        }
        return replyType.cast(reply);
    }

    /** Reads the next reply as it came, for a version that kafka-clients no longer knows. */
    public ByteBuffer readFrame() {
        try {
            byte[] frame = new byte[in.readInt()];
            in.readFully(frame);
            return ByteBuffer.wrap(frame);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether any of a reply has arrived. It does not wait. */
    public boolean hasReply() {
        try {
            return in.available() > 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for the broker's next move: true if it closes the connection, false if it sends something. */
    public boolean awaitDisconnect() {
        try {
            return in.read() < 0;
        } catch (SocketException reset) {
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        closeSocket();
    }

    private void closeSocket() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
