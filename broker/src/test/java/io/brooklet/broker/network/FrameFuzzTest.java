package io.brooklet.broker.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.brooklet.broker.security.ListenerSecurity;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.time.Clock;
import io.brooklet.wire.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.params.provider.MethodSource;

/** An input is four bytes that give the sizes of the pieces in turn, and then the stream that arrives in those pieces. */
class FrameFuzzTest {
    private static final int MAX_REQUEST_BYTES = 3_000;
    private static final int BUDGET_BYTES = 1 << 20;
    private static final int SIZES = 4;
    private static final String REFUSED = "refused";
    private static final BrokerSettings SETTINGS = new SettingsBuilder().build(warning -> {});
    private static final ListenerSecurity GATE = new ListenerSecurity(
            Listener.allOf(SETTINGS).get(0),
            SETTINGS,
            new ListenerSecurity.Threads(Runnable::run, Runnable::run),
            Clock.SYSTEM);

    static List<byte[]> seeds() {
        var seeds = new ArrayList<byte[]>();
        for (int sizeBytes : new int[] {-1, 0, 1, 300, 2_500, MAX_REQUEST_BYTES, MAX_REQUEST_BYTES + 1, 0x16030100}) {
            ByteBuffer stream = ByteBuffer.allocate(40 + Math.min(Math.max(0, sizeBytes), MAX_REQUEST_BYTES));
            seeds.add(stream.putInt(0x00_02_40_09)
                    .putInt(2)
                    .putShort((short) 7)
                    .putInt(sizeBytes)
                    .array());
        }
        seeds.add("\0\1\2\3GET / HTTP/1.1\r\n".getBytes(UTF_8));
        return seeds;
    }

    @MethodSource("seeds")
    @FuzzTest
    void theFramesDoNotDependOnThePiecesAndEveryByteIsGivenBack(byte[] input) {
        if (input.length < SIZES) {
            return;
        }
        var memory = new MemoryBudget(BUDGET_BYTES);
        var evicted = new AtomicBoolean();
        MemoryBudget.Account account = memory.open(() -> evicted.set(true));
        var channel = new EmbeddedChannel(new FrameDecoder(MAX_REQUEST_BYTES, memory, account, GATE.newSession()));
        var pieces = new ArrayList<ByteBuf>();
        for (int start = SIZES; start < input.length; ) {
            int root = Byte.toUnsignedInt(input[pieces.size() % SIZES]);
            int sizeBytes = Math.min(1 + root * root, input.length - start);
            pieces.add(Unpooled.copiedBuffer(input, start, sizeBytes));
            channel.writeInbound(pieces.get(pieces.size() - 1));
            start += sizeBytes;
        }
        channel.finish();

        var frames = new ArrayList<Object>();
        for (Object frame : channel.inboundMessages()) {
            frames.add(frame instanceof ByteBuf bytes ? take(bytes, account) : REFUSED);
        }
        assertThat(frames).isEqualTo(framesIn(ByteBuffer.wrap(input).position(SIZES)));
        assertThat(pieces.stream().mapToInt(ByteBuf::refCnt).sum()).isZero();
        account.add(BUDGET_BYTES);
        assertThat(evicted).as("evicted at the budget").isFalse();
        account.add(1);
        assertThat(evicted).as("evicted past the budget").isTrue();
    }

    private static Bytes take(ByteBuf frame, MemoryBudget.Account account) {
        Bytes copy = Bytes.copyOf(frame.nioBuffer());
        account.add(-(Integer.BYTES + copy.size()));
        frame.release();
        return copy;
    }

    private static List<Object> framesIn(ByteBuffer stream) {
        var frames = new ArrayList<Object>();
        while (stream.remaining() >= Integer.BYTES) {
            int sizeBytes = stream.getInt();
            if (sizeBytes < 0 || sizeBytes > MAX_REQUEST_BYTES) {
                frames.add(REFUSED);
                break;
            }
            if (sizeBytes > stream.remaining()) {
                break;
            }
            frames.add(Bytes.copyOf(stream.slice(stream.position(), sizeBytes)));
            stream.position(stream.position() + sizeBytes);
        }
        return frames;
    }
}
