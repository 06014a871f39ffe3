package io.brooklet.broker.network;

import io.brooklet.broker.api.RequestDispatcher;
import io.brooklet.broker.request.ConnectionContext;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestOutcome;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.WireWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.ReferenceCounted;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The Netty handler of one Kafka connection. It starts requests in order, sends their responses in order, and applies
 * back-pressure.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write or a close that fails comes back as a channel event.
final class Connection extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

    /** How many Produce requests may wait for their commits together, which lets them share a sync. */
    private static final int MAX_UNDER_WAY = 32;

    /** The estimated overhead of the objects around a queued frame, or around one part of a response. */
    private static final int OVERHEAD_BYTES = 256;

    /** A frame below this size is copied if it has to wait, since it may share a far larger buffer. */
    private static final int SMALL_FRAME_BYTES = 256 * 1024;

    /**
     * Once responses of this size have been discarded because the client disconnected, its remaining requests are
     * dropped.
     */
    private static final int MAX_WASTED_BYTES = 256 * 1024;

    private final RequestDispatcher dispatcher;
    private final MemoryBudget.Account requests;
    private final MemoryBudget.Account replies;
    private final ConnectionContext connection;
    private final Channel channel;
    private final Deque<Object> waiting = new ArrayDeque<>();
    private final Deque<UnderWay> underWay = new ArrayDeque<>();
    private boolean closing;
    private boolean advancing;
    private long wastedBytes;
    private long chargedUnstoredBytes;
    private Scheduler.@Nullable Timer pause;
    /** When a request last came, ended or was let through. The next one is timed from it, which spares a look at the clock. */
    private long lastWorkNanos = System.nanoTime();

    private final LongPollLimiter longPolls = new LongPollLimiter(lastWorkNanos);

    /** {@code batches} is the frame of a Produce, which points into it until its response is ready. */
    private record UnderWay(
            Request request,
            long startNanos,
            ByteBuf batches,
            long chargedBytes,
            CompletableFuture<RequestOutcome> response) {}

    Connection(
            RequestDispatcher dispatcher,
            ConnectionContext connection,
            Channel channel,
            MemoryBudget.Account requests,
            MemoryBudget.Account replies) {
        this.dispatcher = dispatcher;
        this.connection = connection;
        this.channel = channel;
        this.requests = requests;
        this.replies = replies;
    }

    /** Mutes the connection for that long, which enforces a quota on a client that ignores its throttle time. */
    void pause(long delayMs) {
        if (delayMs > 0 && channel.isActive()) {
            endPause();
            pause = connection.eventLoop().schedule(delayMs, () -> {
                endPause();
                advanceAndFlush();
            });
        }
    }

    /** How long the connection has been idle. It is not idle while it waits for the broker. */
    long idleNanos(long nowNanos) {
        return underWay.isEmpty() && pause == null ? nowNanos - lastWorkNanos : 0;
    }

    /** Closes a connection that has been idle for {@code connections.max.idle.ms}. */
    void closeAsIdle() {
        LOG.debug("Closed the connection from {}, which was idle for connections.max.idle.ms.", connection.address());
        connection.trace().drop("it was idle for connections.max.idle.ms");
        channel.close();
    }

    /** Closes at once, and drops the requests that have not started and the responses that have not been sent. */
    void abort() {
        closing = true;
        channel.close();
        advance();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
        lastWorkNanos = System.nanoTime();
        waiting.add(frame);
        requests.add(OVERHEAD_BYTES);
        advance();
        if (waiting.peekLast() == frame
                && frame instanceof ByteBuf shared
                && shared.readableBytes() < SMALL_FRAME_BYTES) {
            ByteBuf own = Unpooled.wrappedBuffer(ByteBufUtil.getBytes(shared));
            waiting.removeLast();
            waiting.add(own);
            shared.release();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        channel.flush();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            channel.eventLoop().execute(() -> {
                lastWorkNanos = waiting.isEmpty() ? lastWorkNanos : System.nanoTime();
                advanceAndFlush();
            });
        }
    }

    /** Requests that have arrived still take effect, since a producer with {@code acks=0} may leave at once. */
    @Override
    public void channelInactive(ChannelHandlerContext context) {
        underWay.forEach(each -> each.request.abandon());
        chargeUnstoredBatches();
        endPause();
        advance();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IOException) {
            LOG.debug("The connection from {} broke: {}", connection.address(), cause.toString());
            channel.close();
        } else {
            closeForBug(cause);
        }
    }

    private void endPause() {
        if (pause != null) {
            pause.cancel();
            pause = null;
            lastWorkNanos = System.nanoTime();
        }
    }

    private static long chargeFor(Object frame) {
        return OVERHEAD_BYTES + (frame instanceof ByteBuf bytes ? (long) Integer.BYTES + bytes.readableBytes() : 0);
    }

    private void advanceAndFlush() {
        advance();
        channel.flush();
    }

    private void advance() {
        if (advancing) {
            return;
        }
        advancing = true;
        try {
            boolean progressed = true;
            while (progressed) {
                progressed = finishOldest() || startNext();
            }
        } finally {
            advancing = false;
        }
        UnderWay oldest = underWay.peek();
        Runnable earlyEnd = oldest == null || waiting.isEmpty() ? null : oldest.request.takeEarlyEnd();
        if (earlyEnd != null) {
            connection.eventLoop().schedule(longPolls.nextDelayMs(System.nanoTime()), earlyEnd);
        }
        // Reading goes on while nothing is waiting, so that a client that leaves during a long poll is noticed.
        channel.config().setAutoRead(waiting.isEmpty());
    }

    private boolean startNext() {
        Object next = waiting.peek();
        if (next == null || !(closing || mayStart(next))) {
            return false;
        }
        waiting.remove();
        if (closing) {
            requests.add(-chargeFor(next));
            ReferenceCountUtil.release(next);
        } else if (next instanceof FrameDecoder.BadFrame bad) {
            close(bad.problem());
        } else {
            start((ByteBuf) next);
        }
        return true;
    }

    private boolean mayStart(Object next) {
        if (pause != null || (channel.isActive() && !channel.isWritable())) {
            return false;
        }
        return underWay.isEmpty()
                || (underWay.size() < MAX_UNDER_WAY
                        && underWay.getLast().request.onlyAwaitsCommit()
                        && next instanceof ByteBuf frame
                        && Request.isProduce(frame.nioBuffer()));
    }

    private void start(ByteBuf frame) {
        ByteBuffer bytes = frame.nioBuffer();
        var request = new Request(connection, bytes);
        CompletableFuture<RequestOutcome> response = dispatcher.handle(request);
        boolean parked = !response.isDone();
        long decodedBytes = parked ? request.decodedBytes() : 0;
        boolean kept = Request.isProduce(bytes);
        ByteBuf batches = kept ? frame : Unpooled.EMPTY_BUFFER;
        underWay.add(new UnderWay(request, lastWorkNanos, batches, chargeFor(batches) + decodedBytes, response));
        if (!kept) {
            requests.add(chargeFor(batches) - chargeFor(frame));
            frame.release();
        }
        if (parked) {
            request.tracePending(lastWorkNanos);
            requests.add(decodedBytes);
            response.whenComplete((ready, bug) -> connection.eventLoop().execute(this::advanceAndFlush));
            if (!channel.isActive()) {
                request.abandon();
            }
        }
    }

    private boolean finishOldest() {
        UnderWay oldest = underWay.peek();
        if (oldest == null || !oldest.response.isDone()) {
            return false;
        }
        underWay.remove();
        oldest.batches.release();
        requests.add(-oldest.chargedBytes);
        chargeUnstoredBatches();
        lastWorkNanos = System.nanoTime();
        try {
            RequestOutcome response = oldest.response.join();
            oldest.request.traceEnd(response, oldest.startNanos, lastWorkNanos);
            if (response instanceof RequestOutcome.Reply reply) {
                send(reply.encoded());
            } else if (response instanceof RequestOutcome.Disconnect disconnect && disconnect.wanted()) {
                connection.trace().drop(disconnect.reason());
                closeAfterEarlierReplies();
            } else if (response instanceof RequestOutcome.Disconnect disconnect) {
                close(disconnect.reason());
            }
            String closeReason = oldest.request.reasonToClose();
            if (closeReason != null) {
                close(closeReason);
            }
            pause(oldest.request.throttleMs());
        } catch (IOException e) {
            close("its reply could not be read from the disk (" + e + ")");
        } catch (RuntimeException | OutOfMemoryError e) {
            closeForBug(e);
        }
        return true;
    }

    /** Refused batches are remembered beyond their requests, so they count towards the same memory limit. */
    private void chargeUnstoredBatches() {
        long before = chargedUnstoredBytes;
        chargedUnstoredBytes = channel.isActive() ? connection.unstoredBatches().sizeBytes() : 0;
        if (chargedUnstoredBytes != before) {
            requests.add(chargedUnstoredBytes - before);
        }
    }

    private void send(WireWriter reply) throws IOException {
        if (closing || !channel.isActive()) {
            reply.splices().forEach(WireWriter.Splice::discard);
            wastedBytes += reply.sizeBytes();
            closing |= wastedBytes > MAX_WASTED_BYTES;
            return;
        }
        List<ReferenceCounted> parts = ResponseFrame.partsOf(reply, channel.alloc());
        long heldBytes = heldBy(parts);
        int last = parts.size() - 1;
        for (int i = 0; i < last; i++) {
            channel.write(parts.get(i), channel.voidPromise());
        }
        replies.add(heldBytes);
        channel.write(parts.get(last)).addListener(sent -> replies.add(-heldBytes));
    }

    private static long heldBy(List<ReferenceCounted> parts) {
        long bytes = 0;
        for (ReferenceCounted part : parts) {
            bytes += OVERHEAD_BYTES + (part instanceof ByteBuf buffer ? buffer.capacity() : 0);
        }
        return bytes;
    }

    private void close(String reason) {
        if (!closing) {
            LOG.warn("Closed the connection from {}, because {}.", connection.address(), reason);
            connection.trace().drop(reason);
            closeAfterEarlierReplies();
        }
    }

    private void closeForBug(Throwable bug) {
        LOG.error(
                "Closed the connection from {}. This is a bug in Brooklet: please report it.",
                connection.address(),
                bug);
        connection.trace().drop("it met a bug in Brooklet, which the broker's log shows");
        closeAfterEarlierReplies();
    }

    private void closeAfterEarlierReplies() {
        closing = true;
        channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(sent -> channel.close());
    }
}
