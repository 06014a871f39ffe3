package io.brooklet.admin.http;

import static java.util.Objects.requireNonNull;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Limits what an unauthenticated HTTP client can cost: its request bodies are discarded, and its connection is closed
 * after a while.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A close that fails comes back as a channel event.
final class HttpAuthFilter extends ChannelInboundHandlerAdapter {
    private static final long STRANGER_SECONDS = 30;

    private final HttpAuthorizer authorizer;
    private @Nullable ScheduledFuture<?> eviction;
    private boolean discarding;

    HttpAuthFilter(HttpAuthorizer authorizer) {
        this.authorizer = authorizer;
    }

    static HttpCall.Credentials credentialsOf(HttpRequest request) {
        return new HttpCall.Credentials(
                request.headers().get(HttpHeaderNames.HOST),
                request.headers().get(HttpHeaderNames.ORIGIN),
                request.headers().get(HttpHeaderNames.AUTHORIZATION));
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        eviction = context.executor().schedule(() -> context.close(), STRANGER_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        requireNonNull(eviction).cancel(false);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest head && head.decoderResult().isSuccess()) {
            discarding = !authorizer.admits(credentialsOf(head));
            if (discarding) {
                var bare = new DefaultFullHttpRequest(head.protocolVersion(), head.method(), head.uri());
                bare.headers().set(head.headers()).remove(HttpHeaderNames.EXPECT);
                context.fireChannelRead(bare);
                return;
            }
            requireNonNull(eviction).cancel(false);
        }
        if (discarding && message instanceof HttpContent) {
            ReferenceCountUtil.release(message);
        } else {
            context.fireChannelRead(message);
        }
    }
}
