package io.brooklet.server.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.wire.Bytes;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One HTTP client. It reads a request only when the one before it has been answered. */
@SuppressWarnings("FutureReturnValueIgnored") // A write or a close that fails comes back as a channel event.
final class HttpConnection extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final Logger LOG = LoggerFactory.getLogger(HttpConnection.class);
    private static final int MAX_BODY_BYTES = 16 << 20;

    private final Function<HttpCall, CompletableFuture<HttpAnswer>> service;

    /** Completes when the requests so far, of which a client may send several at once, have been answered. */
    private CompletableFuture<?> answered = completedFuture(null);

    private HttpConnection(Function<HttpCall, CompletableFuture<HttpAnswer>> service) {
        this.service = service;
    }

    static void install(ChannelPipeline pipeline, Function<HttpCall, CompletableFuture<HttpAnswer>> service) {
        pipeline.addLast(new HttpServerCodec(), new HttpObjectAggregator(MAX_BODY_BYTES), new HttpConnection(service));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        Channel channel = context.channel();
        var loop = new EventLoopScheduler(channel.eventLoop());
        HttpCall call = parse(request);
        boolean keepAlive = call != null && HttpUtil.isKeepAlive(request);
        channel.config().setAutoRead(false);
        answered = answered.thenCompose(earlier -> call != null
                        ? service.apply(call)
                        : completedFuture(HttpAnswer.text(400, "This is not a well-formed HTTP request.\n")))
                .thenAcceptAsync(answer -> send(channel, answer, keepAlive), loop);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("An HTTP connection from {} broke: {}", context.channel().remoteAddress(), cause.toString());
        context.close();
    }

    private static @Nullable HttpCall parse(FullHttpRequest request) {
        if (request.decoderResult().isFailure()) {
            return null;
        }
        try {
            var target = new QueryStringDecoder(request.uri());
            var query = new HashMap<String, String>();
            target.parameters().forEach((name, values) -> query.put(name, values.get(values.size() - 1)));
            return new HttpCall(
                    request.method().name(),
                    Arrays.stream(target.rawPath().split("/", -1))
                            .skip(1)
                            .map(segment -> QueryStringDecoder.decodeComponent(segment.replace("+", "%2B")))
                            .toList(),
                    query,
                    request.headers().get(HttpHeaderNames.HOST),
                    request.headers().get(HttpHeaderNames.ORIGIN),
                    Bytes.copyOf(request.content().nioBuffer()));
        } catch (IllegalArgumentException badEscape) {
            return null;
        }
    }

    private static void send(Channel channel, HttpAnswer answer, boolean keepAlive) {
        var response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(answer.status()),
                Unpooled.wrappedBuffer(answer.body().getBytes(UTF_8)));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, answer.contentType())
                .set("x-content-type-options", "nosniff");
        HttpUtil.setContentLength(response, response.content().readableBytes());
        HttpUtil.setKeepAlive(response, keepAlive);
        channel.writeAndFlush(response).addListener(sent -> {
            if (keepAlive) {
                channel.config().setAutoRead(true);
            } else {
                channel.close();
            }
        });
    }
}
