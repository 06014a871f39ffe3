package io.brooklet.broker.request;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.security.AuthenticationSession;
import io.brooklet.broker.security.Authorizer;
import io.brooklet.broker.security.ClientAuthorization;
import io.brooklet.broker.security.quota.MutationQuota;
import io.brooklet.broker.traffic.ConnectionTrace;
import io.brooklet.broker.traffic.Leniency;
import io.brooklet.broker.traffic.TopicErrors;
import io.brooklet.coordinator.membership.ClientInfo;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.Printable;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One request while it is being handled. It belongs to its connection's event loop. */
public final class Request {
    /**
     * The limit on the list elements in a request. It is far above what clients need, and low enough to fit in the
     * heap.
     */
    public static final int MAX_ELEMENTS =
            (int) Math.min(1 << 20, Runtime.getRuntime().maxMemory() / 2_048);

    /** Batches are not counted, since they are sent from their files. */
    private static final int MAX_REPLY_BYTES =
            (int) Math.min(1 << 28, Runtime.getRuntime().maxMemory() / 8);

    private final ConnectionContext connection;
    private final ByteBuffer frame;
    private RequestHeader header = RequestHeader.DEFAULT;
    private int responseHeaderVersion;
    private @Nullable ApiHandler<Message> handler;
    private long elements;
    private boolean onlyAwaitsCommit;
    private @Nullable Runnable onAbandon;
    private @Nullable Runnable onNextRequest;
    private volatile @Nullable RequestOutcome substitute;
    private volatile @Nullable ClientAuthorization access;
    private volatile @Nullable String reasonToClose;
    private Map<ErrorCode, List<String>> topicErrors = Map.of();
    private MutationQuota mutationQuota = MutationQuota.UNLIMITED;
    private volatile int throttleMs;

    public Request(ConnectionContext connection, ByteBuffer frame) {
        this.connection = connection;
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

    /** The estimated heap size of the decoded body, not counting the frame. */
    public long decodedBytes() {
        return elements * WireReader.ELEMENT_BYTES;
    }

    /** The whole frame, when it is a raw SASL message with no request header. */
    public Bytes bareMessage() {
        return Bytes.copyOf(frame.duplicate());
    }

    public int sizeBytes() {
        return frame.remaining();
    }

    public void authorizeWith(@Nullable Authorizer authorizer) {
        if (connection.session().isAuthenticated()) {
            access = ClientAuthorization.of(
                    authorizer, connection.session().user(), connection.remote().getAddress());
        }
    }

    /** The client's authorization. It is not available for the requests that come before authentication. */
    public ClientAuthorization access() {
        return requireNonNull(access);
    }

    /** Topic lookups that check the client's ACLs for the operation. */
    public AuthorizedTopics permitted(Partitions partitions, AclOperation operation) {
        return new AuthorizedTopics(partitions, access(), operation);
    }

    /** Shows the request as pending in its connection's trace. */
    public void tracePending(long startNanos) {
        ApiKey api = knownApi();
        if (api != null) {
            connection.trace().park(api, version(), startNanos, clientId());
        }
    }

    /** Records the finished request in its connection's trace. */
    public void traceEnd(RequestOutcome response, long startNanos, long endNanos) {
        WireWriter reply = response instanceof RequestOutcome.Reply sent ? sent.encoded() : null;
        int receivedBytes = Integer.BYTES + sizeBytes();
        int sentBytes = reply == null ? 0 : Integer.BYTES + reply.sizeBytes();
        ApiKey api = knownApi();
        if (api == null) {
            connection.trace().count(receivedBytes, sentBytes);
            return;
        }
        Set<ErrorCode> errors = reply == null ? topicErrors.keySet() : reply.errors();
        boolean disconnected = response instanceof RequestOutcome.Disconnect;
        var entry = new ConnectionTrace.Entry(api, version(), startNanos, endNanos, errors, topicErrors, disconnected);
        AuthenticationSession session = connection.session();
        connection
                .trace()
                .end(entry, session.isAuthenticated() ? session.user() : null, clientId(), receivedBytes, sentBytes);
    }

    @SuppressWarnings("ReferenceEquality") // A header that was read may equal the default, and is never that object.
    private @Nullable ApiKey knownApi() {
        return header == RequestHeader.DEFAULT ? null : ApiKey.of(header.requestApiKey());
    }

    public ConnectionContext connection() {
        return connection;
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

    /** Tells the user, once, that Kafka would have refused this. {@code what} completes "Client 'id' ...". */
    public void reliedOn(Leniency leniency, Supplier<String> what) {
        connection.trace().leniencies().note(leniency, () -> "Client " + Printable.of(clientId()) + " " + what.get());
    }

    public ClientInfo client() {
        return new ClientInfo(clientId(), connection.host(), access());
    }

    /** Makes the connection do this, and not send the handler's response. Any thread may call it. */
    public void insteadOfReplying(RequestOutcome response) {
        substitute = response;
    }

    public @Nullable RequestOutcome substitute() {
        return substitute;
    }

    /** Has the connection close once the response is sent. The reason is as for {@link RequestOutcome.Disconnect}. */
    public void closeAfterReply(String reason) {
        reasonToClose = reason;
    }

    public @Nullable String reasonToClose() {
        return reasonToClose;
    }

    public void limitMutations(MutationQuota quota) {
        mutationQuota = quota;
    }

    /** The quota on the partitions that it creates or deletes. */
    public MutationQuota mutationQuota() {
        return mutationQuota;
    }

    /** The longest of the times counts. */
    public synchronized void throttle(int forMs) {
        throttleMs = Math.max(throttleMs, forMs);
    }

    /** How long the connection must be muted after this request, because of a quota. */
    public int throttleMs() {
        return throttleMs;
    }

    /** A response's body as it would be sent. Its records are not read. */
    public WireWriter encode(Message body) {
        var out = new WireWriter(MAX_REPLY_BYTES);
        body.write(out, version());
        return out;
    }

    /** Notes which topics the body's errors are about, even if the connection is to be closed in its place. */
    public RequestOutcome reply(Message body, TopicCatalog topics) {
        RequestOutcome other = substitute;
        RequestOutcome response = other != null ? other : reply(body, version());
        if (response instanceof RequestOutcome.Disconnect
                || (response instanceof RequestOutcome.Reply sent
                        && !sent.encoded().errors().isEmpty())) {
            topicErrors = TopicErrors.in(body, topics);
        }
        return response;
    }

    public RequestOutcome reply(Message body, int version) {
        var out = new WireWriter(MAX_REPLY_BYTES);
        new ResponseHeader(header.correlationId()).write(out, responseHeaderVersion);
        body.write(out, version);
        if (out.hasOverflowed()) {
            out.splices().forEach(WireWriter.Splice::discard);
            return new RequestOutcome.Disconnect(
                    "the reply to its " + api().info().title() + " would take more than " + MAX_REPLY_BYTES
                            + " bytes: ask for less at once, or give the broker a larger heap");
        }
        return new RequestOutcome.Reply(out);
    }

    /**
     * Says that this Produce has been given its offsets in every log, so the next may start before this one is
     * committed.
     */
    public void allowNextProduce() {
        onlyAwaitsCommit = true;
    }

    public boolean onlyAwaitsCommit() {
        return onlyAwaitsCommit;
    }

    /** Registers an action that ends a delayed request early if its client disconnects. */
    public void whenAbandoned(Runnable action) {
        onAbandon = action;
    }

    /** Registers an action that ends a long poll early, because another request of its connection is waiting behind it. */
    public void whenFollowed(Runnable action) {
        onNextRequest = action;
    }

    /** That action, the first time only. */
    public @Nullable Runnable takeEarlyEnd() {
        Runnable action = onNextRequest;
        onNextRequest = null;
        return action;
    }

    public void abandon() {
        if (onAbandon != null) {
            onAbandon.run();
        }
    }
}
