package io.brooklet.compat.harness;

import java.nio.ByteBuffer;
import org.apache.kafka.common.message.ApiMessageType;
import org.apache.kafka.common.message.RequestHeaderData;
import org.apache.kafka.common.protocol.Message;
import org.apache.kafka.common.protocol.MessageUtil;

/** Builds request frames from parts, which need not agree with each other. */
public final class Frames {
    private Frames() {}

    public static byte[] encode(Message message, int version) {
        return MessageUtil.byteBufferToArray(
                MessageUtil.toByteBufferAccessor(message, (short) version).buffer());
    }

    /** The length, the header in the layout that its API and version call for, and the body. */
    public static byte[] of(RequestHeaderData header, byte[] body) {
        short layout =
                ApiMessageType.fromApiKey(header.requestApiKey()).requestHeaderVersion(header.requestApiVersion());
        byte[] head = encode(header, layout);
        int sizeBytes = head.length + body.length;
        return ByteBuffer.allocate(Integer.BYTES + sizeBytes)
                .putInt(sizeBytes)
                .put(head)
                .put(body)
                .array();
    }
}
