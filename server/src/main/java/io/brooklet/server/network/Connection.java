package io.brooklet.server.network;

import io.brooklet.server.api.Caller;
import io.brooklet.server.api.Dispatcher;
import io.brooklet.server.api.Request;
import io.brooklet.server.api.Response;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.WireWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.ReferenceCounted;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's requests, from their frames to their replies. */
@SuppressWarnings("FutureReturnValueIgnored") // A write or a close that fails comes back as a channel event.
final class Connection extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

    /** How many Produce requests may wait for their commits together, which lets them share a sync. */
    private static final int MAX_UNDER_WAY = 32;

    private final Dispatcher dispatcher;
    private final RequestMemory.Account account;
    private final Caller caller;
    private final Channel channel;
    private final Deque<Object> waiting = new ArrayDeque<>();
    private final Deque<UnderWay> underWay = new ArrayDeque<>();
    private boolean closing;
    private boolean advancing;
    private Scheduler.@Nullable Timer pause;
    private long lastWorkNanos = System.nanoTime();

    /** The frame is kept until the reply is ready, because the request's batches point into it. */
    private record UnderWay(Request request, ByteBuf frame, CompletableFuture<Response> response) {}

    Connection(Dispatcher dispatcher, Caller caller, Channel channel, RequestMemory.Account account) {
        this.dispatcher = dispatcher;
        this.caller = caller;
        this.channel = channel;
        this.account = account;
    }

    /** Starts no request for that long, which is how a quota holds a client that ignores its throttle time. */
    void pause(long delayMs) {
        if (delayMs > 0 && channel.isActive()) {
            endPause();
            pause = caller.eventLoop().schedule(delayMs, () -> {
                endPause();
                advanceAndFlush();
            });
        }
    }

    /** How long it is since the client last had to wait for the broker. */
    long restingNanos(long nowNanos) {
        return underWay.isEmpty() && pause == null ? nowNanos - lastWorkNanos : 0;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
        waiting.add(frame);
        advance();
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        channel.flush();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            channel.eventLoop().execute(this::advanceAndFlush);
        }
    }

    /** Requests that have arrived still take effect, since a producer with {@code acks=0} may leave at once. */
    @Override
    public void channelInactive(ChannelHandlerContext context) {
        underWay.forEach(each -> each.request.abandon());
        endPause();
        advance();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IOException) {
            LOG.debug("The connection from {} broke: {}", caller.address(), cause.toString());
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

    private void release(Object frame) {
        if (frame instanceof ByteBuf bytes) {
            account.add(-(Integer.BYTES + bytes.readableBytes()));
            bytes.release();
        }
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
            release(next);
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
        var request = new Request(caller, frame.nioBuffer());
        CompletableFuture<Response> response = dispatcher.handle(request);
        underWay.add(new UnderWay(request, frame, response));
        if (!response.isDone()) {
            response.whenComplete((ready, bug) -> caller.eventLoop().execute(this::advanceAndFlush));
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
        release(oldest.frame);
        lastWorkNanos = System.nanoTime();
        try {
            Response response = oldest.response.join();
            if (response instanceof Response.Reply reply) {
                send(reply.encoded());
            } else if (response instanceof Response.Disconnect disconnect && disconnect.wanted()) {
                closeAfterEarlierReplies();
            } else if (response instanceof Response.Disconnect disconnect) {
                close(disconnect.reason());
            }
            String farewell = oldest.request.reasonToClose();
            if (farewell != null) {
                close(farewell);
            }
            pause(oldest.request.throttleMs());
        } catch (IOException e) {
            close("its reply could not be read from the disk (" + e + ")");
        } catch (RuntimeException | OutOfMemoryError e) {
            closeForBug(e);
        }
        return true;
    }

    private void send(WireWriter reply) throws IOException {
        if (closing || !channel.isActive()) {
            reply.splices().forEach(WireWriter.Splice::discard);
            return;
        }
        for (ReferenceCounted part : ResponseFrame.partsOf(reply, channel.alloc())) {
            channel.write(part, channel.voidPromise());
        }
    }

    private void close(String reason) {
        if (!closing) {
            LOG.warn("Closed the connection from {}, because {}.", caller.address(), reason);
            closeAfterEarlierReplies();
        }
    }

    private void closeForBug(Throwable bug) {
        LOG.error("Closed the connection from {}. This is a bug in Brooklet: please report it.", caller.address(), bug);
        closeAfterEarlierReplies();
    }

    private void closeAfterEarlierReplies() {
        closing = true;
        channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(sent -> channel.close());
    }
}
