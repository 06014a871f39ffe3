package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.harness.Frames;
import io.brooklet.compat.harness.WireClient;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.protocol.types.RawTaggedField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FramingIT extends Scenario {
    static Stream<Arguments> malformedFrames() {
        return Stream.of(
                Arguments.of("a negative length", "ffffffff"),
                Arguments.of("a length above the limit", "7fffffff"),
                Arguments.of("half a header", "00000003 000300"),
                Arguments.of("an unknown API", "0000000a 7fff 0000 00000001 ffff"),
                Arguments.of("a Metadata version from the future", "0000000f 0003 0063 00000001 ffff 00 00000000"),
                Arguments.of("a client id longer than the frame", "0000000b 0003 0001 00000001 7fff 41"),
                Arguments.of("no body", "0000000a 0003 0001 00000001 ffff"),
                Arguments.of("an array longer than the frame", "0000000e 0003 0001 00000001 ffff 7fffffff"),
                Arguments.of("a varint that never ends", "00000011 0003 0009 00000001 ffff 00 ffffffffffff"),
                Arguments.of("HTTP", HexFormat.of().formatHex(Batches.bytes("GET / HTTP/1.1\r\n\r\n"))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("malformedFrames")
    void aMalformedFrameClosesOnlyItsOwnConnection(String fault, String hex) {
        assertServes(wire);
        WireClient faulty = connect();

        faulty.write(HexFormat.of().parseHex(hex.replace(" ", "")));

        assertThat(faulty.awaitDisconnect()).isTrue();
        assertServes(wire);
        assertServes(connect());
    }

    /** librdkafka's request for all topics has three bytes too many. */
    @Test
    void bytesAfterTheBodyAreIgnored() {
        byte[] body = Frames.encode(new MetadataRequestData().setTopics(null), 9);
        var header = wire.header(ApiKeys.METADATA.id, 9);
        wire.write(Frames.of(header, Arrays.copyOf(body, body.length + 3)));
        wire.expectReplyTo(header);

        assertThat(wire.receive(MetadataResponseData.class).brokers()).hasSize(nodeCount());
        assertServes(wire);
    }

    @Test
    void unknownTaggedFieldsAreSkipped() {
        var request = RawTopics.metadataRequest();
        request.unknownTaggedFields().add(new RawTaggedField(77, new byte[300]));
        var header = wire.header(ApiKeys.METADATA.id, 12);
        header.unknownTaggedFields().add(new RawTaggedField(88, new byte[5]));
        wire.write(Frames.of(header, Frames.encode(request, 12)));
        wire.expectReplyTo(header);

        assertThat(wire.receive(MetadataResponseData.class).brokers()).hasSize(nodeCount());
    }

    @Test
    void aFrameMayArriveAByteAtATimeWhileOthersAreServed() {
        var partition = newPartition();
        WireClient slow = connect();
        var header = slow.header(ApiKeys.PRODUCE.id, 9);
        slow.expectReplyTo(header);

        for (byte next : Frames.of(header, Frames.encode(partition.produceRequest(Batches.of("slow")), 9))) {
            slow.write(new byte[] {next});
            assertServes(wire);
        }

        assertError(RawPartition.only(slow.receive(ProduceResponseData.class)).errorCode(), Errors.NONE);
        assertThat(partition.values()).containsExactly("slow");
    }

    @Test
    void aFrameCutShortByADisconnectStoresNothing() {
        var partition = newPartition();
        try (WireClient leaving = connect()) {
            byte[] frame = Frames.of(
                    leaving.header(ApiKeys.PRODUCE.id, 9),
                    Frames.encode(partition.produceRequest(Batches.of("cut")), 9));
            leaving.write(Arrays.copyOf(frame, frame.length - 1));
        }

        partition.append(Batches.of("whole"));

        assertThat(partition.values()).containsExactly("whole");
    }

    private void assertServes(WireClient connection) {
        assertThat(connection
                        .call(RawTopics.metadataRequest(), 1, MetadataResponseData.class)
                        .brokers())
                .hasSize(nodeCount());
    }
}
