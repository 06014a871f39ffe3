package io.brooklet.broker.network;

import io.brooklet.broker.request.ConnectionContext;
import io.brooklet.broker.security.tls.TlsContext;
import io.brooklet.wire.Printable;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.handler.ssl.SslHandler;
import javax.net.ssl.SSLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds TLS to a connection's pipeline. It is a separate class so that a broker without TLS loads none of it. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing more can be done about a close that fails.
final class TlsLayer extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(TlsLayer.class);

    private final ConnectionContext connection;
    private boolean failed;

    private TlsLayer(ConnectionContext connection) {
        this.connection = connection;
    }

    static void install(
            ChannelPipeline pipeline, TlsContext tls, ConnectionContext connection, MemoryBudget.Account replies) {
        var handler = new SslHandler(tls.newEngine());
        handler.setCloseNotifyFlushTimeoutMillis(1); // A client that does not read must not hold up a close.
        handler.handshakeFuture().addListener(handshake -> {
            if (handshake.isSuccess()) {
                connection.session().secured(handler.engine().getSession());
            }
        });
        pipeline.addLast(handler, new TlsLayer(connection), new RegionCopier(replies));
    }

    /** TLS 1.3 lets a client close only its own half. Python's asyncio does that, and then waits for ours. */
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof SslCloseCompletionEvent closed && closed.isSuccess()) {
            // Requests that came with the close are still to be passed on.
            context.executor().execute(context::close);
        }
        context.fireUserEventTriggered(event);
    }

    /** What came instead of TLS may be a password, and Netty's message would show it. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable thrown) {
        Throwable cause = thrown instanceof DecoderException && thrown.getCause() != null ? thrown.getCause() : thrown;
        if (!(cause instanceof SSLException)) {
            context.fireExceptionCaught(cause);
        } else if (!failed) {
            failed = true;
            String reason = cause instanceof NotSslRecordException
                    ? "it does not speak TLS, and this listener needs it"
                    : "TLS failed: " + Printable.of(String.valueOf(cause.getMessage()));
            LOG.warn("Closed the connection from {}, because {}.", connection.address(), reason);
            connection.trace().drop(reason);
            context.close();
        }
    }
}
