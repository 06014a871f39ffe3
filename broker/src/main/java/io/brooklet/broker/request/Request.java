package io.brooklet.broker.request;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.security.AuthenticationSession;
import io.brooklet.broker.security.Authorizer;
import io.brooklet.broker.security.ClientAuthorization;
import io.brooklet.broker.traffic.ConnectionTrace;
import io.brooklet.broker.traffic.TopicErrors;
import io.brooklet.coordinator.membership.ClientInfo;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.api.RequestHeader;
import io.brooklet.wire.api.ResponseHeader;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One request while it is being handled. It belongs to its connection's event loop. */
public final class Request {
    /** Far above what a client of a broker with this much memory can need, and few enough to fit in it. */
    public static final int MAX_ELEMENTS =
            (int) Math.min(1 << 20, Runtime.getRuntime().maxMemory() / 2_048);

    /** Batches are not counted, since they are sent from their files. */
    private static final int MAX_REPLY_BYTES =
            (int) Math.min(1 << 28, Runtime.getRuntime().maxMemory() / 8);

    private final ConnectionContext caller;
    private final ByteBuffer frame;
    private RequestHeader header = RequestHeader.DEFAULT;
    private int responseHeaderVersion;
    private @Nullable ApiHandler<Message> handler;
    private long elements;
    private boolean onlyAwaitsCommit;
    private @Nullable Runnable onAbandon;
    private volatile @Nullable Response substitute;
    private volatile @Nullable ClientAuthorization access;
    private volatile @Nullable String reasonToClose;
    private Map<ErrorCode, List<String>> topicErrors = Map.of();
    private int mutations;
    private volatile int throttleMs;

    public Request(ConnectionContext caller, ByteBuffer frame) {
        this.caller = caller;
        this.frame = frame;
    }

    public static boolean isProduce(ByteBuffer frame) {
        return frame.remaining() >= Short.BYTES && frame.getShort(frame.position()) == ProduceRequest.KEY;
    }

    /** Reads the fields that start every version of the header. */
    public RequestHeader peekHeader() {
        header = RequestHeader.read(new WireReader(frame.duplicate()), RequestHeader.OLDEST_VERSION);
        return header;
    }

    /** Bytes may be left after the body: librdkafka sends some. */
    public Message readBody(ApiKey api) {
        var in = new WireReader(frame.duplicate(), MAX_ELEMENTS);
        header = RequestHeader.read(in, api.info().requestHeaderVersion(version()));
        responseHeaderVersion = api.info().responseHeaderVersion(version());
        Message body = api.readRequest(in, version());
        elements = in.elementsRead();
        return body;
    }

    /** About what its body takes in memory, beside the frame. */
    public long decodedBytes() {
        return elements * WireReader.ELEMENT_BYTES;
    }

    /** All of a frame that is a SASL mechanism's message, and has no header. */
    public Bytes bareMessage() {
        return Bytes.copyOf(frame.duplicate());
    }

    public int sizeBytes() {
        return frame.remaining();
    }

    public void judgeBy(@Nullable Authorizer authorizer) {
        if (caller.session().isAuthenticated()) {
            access = ClientAuthorization.of(
                    authorizer, caller.session().user(), caller.remote().getAddress());
        }
    }

    /** What its client may do. The requests that come before authentication have none. */
    public ClientAuthorization access() {
        return requireNonNull(access);
    }

    /** The topics, as its client may use them for the operation. */
    public AuthorizedTopics permitted(Partitions partitions, AclOperation operation) {
        return new AuthorizedTopics(partitions, access(), operation);
    }

    /** Has its connection show it as pending. */
    public void tracePending(long startNanos) {
        ApiKey api = knownApi();
        if (api != null) {
            caller.trace().park(api, version(), startNanos, clientId());
        }
    }

    /** Adds it to what its connection has done. */
    public void traceEnd(Response response, long startNanos, long endNanos) {
        WireWriter reply = response instanceof Response.Reply sent ? sent.encoded() : null;
        int receivedBytes = Integer.BYTES + sizeBytes();
        int sentBytes = reply == null ? 0 : Integer.BYTES + reply.sizeBytes();
        ApiKey api = knownApi();
        if (api == null) {
            caller.trace().count(receivedBytes, sentBytes);
            return;
        }
        Set<ErrorCode> errors = reply == null ? topicErrors.keySet() : reply.errors();
        boolean disconnected = response instanceof Response.Disconnect;
        var entry = new ConnectionTrace.Entry(api, version(), startNanos, endNanos, errors, topicErrors, disconnected);
        AuthenticationSession session = caller.session();
        caller.trace()
                .end(entry, session.isAuthenticated() ? session.user() : null, clientId(), receivedBytes, sentBytes);
    }

    @SuppressWarnings("ReferenceEquality") // A header that was read may equal the default, and is never that object.
    private @Nullable ApiKey knownApi() {
        return header == RequestHeader.DEFAULT ? null : ApiKey.of(header.requestApiKey());
    }

    public ConnectionContext caller() {
        return caller;
    }

    public void setHandler(ApiHandler<Message> chosen) {
        handler = chosen;
    }

    /** The handler of its API, which knows what the request names and how to fail it. */
    public ApiHandler<Message> handler() {
        return requireNonNull(handler);
    }

    /** Only for a request that has got as far as its handler. */
    public ApiKey api() {
        return requireNonNull(ApiKey.of(header.requestApiKey()));
    }

    public int version() {
        return header.requestApiVersion();
    }

    public int correlationId() {
        return header.correlationId();
    }

    public String clientId() {
        return requireNonNullElse(header.clientId(), "");
    }

    public ClientInfo client() {
        return new ClientInfo(clientId(), caller.host(), access());
    }

    /** Makes the connection do this, and not send the handler's reply. Any thread may call it. */
    public void insteadOfReplying(Response response) {
        substitute = response;
    }

    public @Nullable Response substitute() {
        return substitute;
    }

    /** Has the connection close once the reply is sent. The reason is as for {@link Response.Disconnect}. */
    public void closeAfterReply(String reason) {
        reasonToClose = reason;
    }

    public @Nullable String reasonToClose() {
        return reasonToClose;
    }

    /** Adds partitions that it has created or deleted, which a quota may limit. */
    public synchronized void countMutations(int partitions) {
        mutations += partitions;
    }

    public synchronized int mutations() {
        return mutations;
    }

    public void throttle(int forMs) {
        throttleMs = forMs;
    }

    /** How long its connection must rest after it. */
    public int throttleMs() {
        return throttleMs;
    }

    /** A reply's body as it would be sent. Its records are not read. */
    public WireWriter encode(Message body) {
        var out = new WireWriter(MAX_REPLY_BYTES);
        body.write(out, version());
        return out;
    }

    /** Notes which topics the body's errors are about, even if the connection is to be closed in its place. */
    public Response reply(Message body, TopicCatalog topics) {
        Response other = substitute;
        Response response = other != null ? other : reply(body, version());
        if (response instanceof Response.Disconnect
                || (response instanceof Response.Reply sent
                        && !sent.encoded().errors().isEmpty())) {
            topicErrors = TopicErrors.in(body, topics);
        }
        return response;
    }

    public Response reply(Message body, int version) {
        var out = new WireWriter(MAX_REPLY_BYTES);
        new ResponseHeader(header.correlationId()).write(out, responseHeaderVersion);
        body.write(out, version);
        if (out.hasOverflowed()) {
            out.splices().forEach(WireWriter.Splice::discard);
            return new Response.Disconnect("the reply to its " + api().info().title() + " would take more than "
                    + MAX_REPLY_BYTES + " bytes: ask for less at once, or give the broker a larger heap");
        }
        return new Response.Reply(out);
    }

    /** Says that this Produce has taken its place in every log, so that the next may start before it is committed. */
    public void allowNextProduce() {
        onlyAwaitsCommit = true;
    }

    public boolean onlyAwaitsCommit() {
        return onlyAwaitsCommit;
    }

    /** Gives a parked request a way to end early once nobody is left to answer. */
    public void whenAbandoned(Runnable action) {
        onAbandon = action;
    }

    public void abandon() {
        if (onAbandon != null) {
            onAbandon.run();
        }
    }
}
