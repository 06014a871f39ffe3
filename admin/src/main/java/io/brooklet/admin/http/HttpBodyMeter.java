package io.brooklet.admin.http;

import io.brooklet.broker.network.MemoryBudget;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.LastHttpContent;

/** Charges a request's body to the port's budget while the aggregator behind it collects the parts. */
final class HttpBodyMeter extends ChannelInboundHandlerAdapter {
    private final MemoryBudget.Account account;
    private long receivedBytes;
    private long chargedBytes;

    HttpBodyMeter(MemoryBudget.Account account) {
        this.account = account;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpContent part) {
            receivedBytes = part instanceof LastHttpContent
                    ? 0
                    : receivedBytes + part.content().readableBytes();
            // The aggregator drops a body that is too large.
            charge(receivedBytes > HttpLimits.MAX_BODY_BYTES ? 0 : receivedBytes);
            context.fireChannelRead(part instanceof LastHttpContent ? part : copyOf(part));
        } else {
            context.fireChannelRead(message);
        }
    }

    /** A part is a slice of a read buffer, and even one byte would keep that whole buffer alive. */
    private static HttpContent copyOf(HttpContent part) {
        HttpContent copy = part.replace(Unpooled.copiedBuffer(part.content()));
        part.release();
        return copy;
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        charge(0);
    }

    private void charge(long bytes) {
        long change = bytes - chargedBytes;
        chargedBytes = bytes;
        account.add(change);
    }
}
