package io.brooklet.server.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.wire.Bytes;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One HTTP client. It reads a request only when the one before it has been answered. */
@SuppressWarnings("FutureReturnValueIgnored") // A write or a close that fails comes back as a channel event.
final class HttpConnection extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final Logger LOG = LoggerFactory.getLogger(HttpConnection.class);
    private static final int MAX_BODY_BYTES = 16 << 20;

    /** A path may hold a group's name, which may have 32 KB before it is escaped. */
    private static final int MAX_LINE_BYTES = 128 << 10;

    private static final int MAX_HEADER_BYTES = 32 << 10;
    private static final int MAX_CONNECTIONS = 256;

    /** A page may load nothing from elsewhere, and cannot turn text into markup or code even by mistake. */
    private static final String CONTENT_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none';"
            + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

    private final HttpService service;

    /** Completes when the requests so far, of which a client may send several at once, have been answered. */
    private CompletableFuture<?> answered = completedFuture(null);

    private HttpConnection(HttpService service) {
        this.service = service;
    }

    /** {@code open} counts the port's connections. */
    static void install(Channel channel, HttpService service, AtomicInteger open) {
        channel.closeFuture().addListener(closed -> open.decrementAndGet());
        if (open.incrementAndGet() > MAX_CONNECTIONS) {
            channel.close();
            return;
        }
        channel.pipeline()
                .addLast(
                        new HttpServerCodec(new HttpDecoderConfig()
                                .setMaxInitialLineLength(MAX_LINE_BYTES)
                                .setMaxHeaderSize(MAX_HEADER_BYTES)),
                        new HttpDoor(service),
                        new HttpObjectAggregator(MAX_BODY_BYTES),
                        new HttpConnection(service));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        Channel channel = context.channel();
        var loop = new EventLoopScheduler(channel.eventLoop());
        HttpCall call = parse(request);
        boolean keepAlive = call != null && HttpUtil.isKeepAlive(request);
        channel.config().setAutoRead(false);
        answered = answered.thenCompose(earlier -> call != null
                        ? service.answer(call)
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
                    HttpDoor.credentialsOf(request),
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
                .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
                .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, CONTENT_POLICY)
                .set("x-content-type-options", "nosniff");
        if (response.status().equals(HttpResponseStatus.UNAUTHORIZED)) {
            response.headers().set(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
        }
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
