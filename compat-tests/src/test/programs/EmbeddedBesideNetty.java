import io.brooklet.testkit.Brooklet;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.Version;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** An HTTP server on the application's own Netty, which sends each request's path to an embedded broker. */
public class EmbeddedBesideNetty {
    public static void main(String[] arguments) throws Exception {
        Version.identify().values().stream()
                .map(version -> "Netty " + version.artifactVersion().substring(0, 3))
                .distinct()
                .forEach(System.out::println);
        var loops = new NioEventLoopGroup(1);
        var text = new StringSerializer();
        try (var kafka = Brooklet.start();
                var producer = new KafkaProducer<>(kafka.clientProperties(), text, text)) {
            Channel server = new ServerBootstrap()
                    .group(loops)
                    .channel(NioServerSocketChannel.class)
                    .childHandler(new ChannelInitializer<>() {
                        @Override
                        protected void initChannel(Channel channel) {
                            channel.pipeline().addLast(new HttpServerCodec(), new Forwarder(producer));
                        }
                    })
                    .bind("127.0.0.1", 0)
                    .sync()
                    .channel();
            var address =
                    URI.create("http://127.0.0.1:" + ((InetSocketAddress) server.localAddress()).getPort() + "/tea");
            try (var answer = address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
                System.out.println("answered " + new String(answer.readAllBytes(), StandardCharsets.UTF_8));
            }
            System.out.println("stored " + kafka.read("paths").get(0).value());
        } finally {
            loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).sync();
        }
    }

    private static final class Forwarder extends SimpleChannelInboundHandler<HttpRequest> {
        private final Producer<String, String> producer;

        Forwarder(Producer<String, String> producer) {
            this.producer = producer;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, HttpRequest request) throws Exception {
            long offset = producer.send(new ProducerRecord<>("paths", request.uri()))
                    .get()
                    .offset();
            var body = ByteBufUtil.writeUtf8(context.alloc(), "offset " + offset);
            context.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK, body))
                    .addListener(ChannelFutureListener.CLOSE);
        }
    }
}
