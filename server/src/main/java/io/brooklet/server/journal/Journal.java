package io.brooklet.server.journal;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.server.anatomy.Subjects;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.api.Response;
import io.brooklet.time.Clock;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.FetchRequest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The newest requests, with repeats folded together. Failures are kept apart, so that traffic cannot push them out. */
public final class Journal {
    private static final int MAX_EXCHANGES = 15;
    private static final int MAX_TOPICS = 1_000;

    private final Clock clock;
    private final Positions positions = new Positions();
    private final Starts starts = new Starts();
    private final Recent<Exchange, Exchange.Tally> successes = new Recent<>(MAX_EXCHANGES);
    private final Recent<Exchange, Exchange.Tally> failures = new Recent<>(MAX_EXCHANGES);
    private final Recent<String, String> clientsByTopic = new Recent<>(MAX_TOPICS);
    private long events;

    public Journal(Clock clock) {
        this.clock = clock;
    }

    public Positions positions() {
        return positions;
    }

    public Starts starts() {
        return starts;
    }

    /** See {@link Interceptor}. */
    public CompletableFuture<? extends Message> intercept(
            Subjects subjects, Request request, Message body, Handler<Message> handler) {
        List<TopicPartition> named = subjects.of(request.api(), body);
        if (body instanceof FetchRequest fetch) {
            noteFetch(subjects, request, fetch);
        }
        return handler.handle(request, body).thenApply(reply -> {
            positions.onReply(request, reply);
            starts.onReply(subjects, request, body, reply);
            note(Exchange.of(request, named, failureOf(request, reply)), named);
            return reply;
        });
    }

    /** The failures and the successes, each oldest first. */
    public synchronized Map<Exchange, Exchange.Tally> exchanges() {
        Map<Exchange, Exchange.Tally> all = successes.copy();
        all.putAll(failures.copy());
        return all;
    }

    /** The topics that requests have named, whether or not they exist, each with the last client that did. */
    public synchronized Map<String, String> clientsByTopic() {
        return clientsByTopic.copy();
    }

    /** Rises whenever something happens that a wait may be waiting for. */
    public synchronized long events() {
        return events;
    }

    /** Returns once {@link #events} has passed the given count, or the time is up. */
    public synchronized void awaitEventAfter(long seen, long maxMs) throws InterruptedException {
        long deadlineNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(maxMs);
        while (events == seen && deadlineNanos - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
        }
    }

    public synchronized void signal() {
        events++;
        notifyAll();
    }

    public synchronized void clear() {
        successes.clear();
        failures.clear();
        clientsByTopic.clear();
        starts.clear();
    }

    private void noteFetch(Subjects subjects, Request request, FetchRequest fetch) {
        for (FetchRequest.FetchTopic topic : fetch.topics()) {
            Topic known = subjects.topics().topic(topic.topicId(), topic.topic());
            for (FetchRequest.FetchPartition wanted : topic.partitions()) {
                if (known != null && known.hasPartition(wanted.partition())) {
                    var reading = new Reading(request.clientId(), new TopicPartition(known.name(), wanted.partition()));
                    positions.onFetch(request.caller(), reading);
                    starts.onFetch(reading, wanted.fetchOffset());
                }
            }
        }
        signal();
    }

    private synchronized void note(Exchange exchange, List<TopicPartition> named) {
        Recent<Exchange, Exchange.Tally> list = exchange.failure().isEmpty() ? successes : failures;
        Exchange.Tally before = list.get(exchange);
        list.put(exchange, new Exchange.Tally(before == null ? 1 : before.count() + 1, clock.wallMs()));
        named.forEach(subject -> clientsByTopic.put(subject.topic(), exchange.clientId()));
        signal();
    }

    /** Being told to come back with an id is how a classic member begins, and is no failure. */
    private static String failureOf(Request request, Message reply) {
        if (request.substitute() instanceof Response.Disconnect disconnect) {
            return "connection closed, because " + disconnect.reason();
        }
        Set<ErrorCode> errors = request.encode(reply).errors();
        return errors.isEmpty() || errors.contains(ErrorCode.MEMBER_ID_REQUIRED)
                ? ""
                : errors.stream().map(ErrorCode::name).collect(Collectors.joining(", "));
    }
}
