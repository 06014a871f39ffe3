package io.brooklet.bench.trial;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.compat.harness.Frames;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.errors.CorruptRecordException;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

class RequestsTest {
    @Test
    void theErrorOfAProduceReplyIsFoundWithoutDecodingIt() {
        Requests.requireAppended(reply(Errors.NONE), "orders");

        assertThatThrownBy(() -> Requests.requireAppended(reply(Errors.CORRUPT_MESSAGE), "orders"))
                .isInstanceOf(CorruptRecordException.class);
    }

    private static ByteBuffer reply(Errors error) {
        var reply = new ProduceResponseData();
        reply.responses()
                .add(new ProduceResponseData.TopicProduceResponse()
                        .setName("orders")
                        .setPartitionResponses(List.of(new ProduceResponseData.PartitionProduceResponse()
                                .setIndex(-1)
                                .setErrorCode(error.code())
                                .setBaseOffset(-1))));
        byte[] body = Frames.encode(reply, Requests.PRODUCE_VERSION);
        return ByteBuffer.allocate(Integer.BYTES + body.length).putInt(-1).put(body);
    }
}
