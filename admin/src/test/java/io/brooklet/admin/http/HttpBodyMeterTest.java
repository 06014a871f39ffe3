package io.brooklet.admin.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.HttpContent;
import org.junit.jupiter.api.Test;

class HttpBodyMeterTest {
    @Test
    void aSmallPartDoesNotKeepItsLargeReadBuffer() {
        var channel = new EmbeddedChannel();
        channel.pipeline().addLast(new HttpBodyMeter(new HttpLimits().openBodyAccount(channel)));
        ByteBuf readBuffer = Unpooled.buffer(65_536).writeByte('x').writeZero(65_535);

        channel.writeInbound(new DefaultHttpContent(readBuffer.slice(0, 1)));

        HttpContent kept = channel.readInbound();
        assertThat(kept.content().array()).containsExactly('x');
        assertThat(readBuffer.refCnt()).isZero();
    }
}
