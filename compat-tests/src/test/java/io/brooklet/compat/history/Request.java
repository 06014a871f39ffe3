package io.brooklet.compat.history;

import io.brooklet.compat.harness.Frames;
import java.nio.ByteBuffer;
import org.apache.kafka.common.message.ResponseHeaderData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.RequestHeader;

/** A request in the proxy. Frames are without their length, and pass byte for byte unless they are tampered with. */
record Request(RequestHeader header, byte[] frame) {
    static Request of(byte[] frame) {
        return new Request(RequestHeader.parse(ByteBuffer.wrap(frame)), frame);
    }

    String client() {
        return header.clientId();
    }

    boolean isFromWorkload() {
        return client().startsWith(WorkloadClients.CLIENT_PREFIX);
    }

    ApiMessage body() {
        ByteBuffer bytes = ByteBuffer.wrap(frame);
        RequestHeader.parse(bytes);
        ApiMessage body = header.apiKey().messageType.newRequest();
        body.read(new ByteBufferAccessor(bytes), header.apiVersion());
        return body;
    }

    Request tampered(Tampering tampering) {
        ApiMessage body = body();
        return tampering.alter(client(), body)
                ? new Request(header, join(Frames.encode(header.data(), header.headerVersion()), body))
                : this;
    }

    byte[] tamperedReply(byte[] reply, Tampering tampering) {
        ByteBuffer bytes = ByteBuffer.wrap(reply);
        ByteBufferAccessor in = new ByteBufferAccessor(bytes);
        new ResponseHeaderData().read(in, replyHeaderVersion());
        // A refusal of ApiVersions has the layout of version 0, whatever was asked.
        if (header.apiKey() == ApiKeys.API_VERSIONS && bytes.getShort(bytes.position()) != Errors.NONE.code()) {
            return reply;
        }
        ApiMessage body = header.apiKey().messageType.newResponse();
        body.read(in, header.apiVersion());
        return Protocol.hideVersion2(client(), body) || tampering.alter(client(), body) ? replyOf(body) : reply;
    }

    byte[] replyOf(ApiMessage body) {
        var head = new ResponseHeaderData().setCorrelationId(header.correlationId());
        return join(Frames.encode(head, replyHeaderVersion()), body);
    }

    private short replyHeaderVersion() {
        return header.apiKey().responseHeaderVersion(header.apiVersion());
    }

    private byte[] join(byte[] head, ApiMessage message) {
        byte[] body = Frames.encode(message, header.apiVersion());
        return ByteBuffer.allocate(head.length + body.length)
                .put(head)
                .put(body)
                .array();
    }
}
