package io.brooklet.harness.fault;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.request.PartitionErrorInjection;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.MetadataRequest;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Holds the fault rules that a test has injected, and applies them to the requests that match. */
public final class FaultInjector {
    private static final int MAX_IN_FORCE = 10_000;
    private static final int MAX_SPENT = 100;

    private final List<Active> active = new CopyOnWriteArrayList<>();
    private final Deque<Active> spent = new ArrayDeque<>();
    private final AtomicInteger lastId = new AtomicInteger();

    /** A rule that has been added. The last ones to be spent stay listed, so that their hits can be asked for. */
    public static final class Active {
        private final int id;
        private final FaultRule rule;
        private int hits;

        private Active(int id, FaultRule rule) {
            this.id = id;
            this.rule = rule;
        }

        public int id() {
            return id;
        }

        public FaultRule rule() {
            return rule;
        }

        /** How many requests it has acted on. */
        public synchronized int hits() {
            return hits;
        }

        public synchronized boolean isSpent() {
            Integer times = rule.times();
            return times != null && hits >= times;
        }

        private synchronized boolean claim() {
            boolean claimed = !isSpent();
            hits += claimed ? 1 : 0;
            return claimed;
        }
    }

    /** Throws {@link IllegalStateException} if too many are in force. */
    public synchronized Active add(FaultRule rule) {
        if (active.size() >= MAX_IN_FORCE) {
            throw new IllegalStateException(MAX_IN_FORCE + " faults are in force already: remove some first.");
        }
        var added = new Active(lastId.incrementAndGet(), rule);
        active.add(added);
        return added;
    }

    /** Returns whether there was such a rule. */
    public synchronized boolean remove(int id) {
        return active.removeIf(each -> each.id == id) || spent.removeIf(each -> each.id == id);
    }

    public synchronized void clear() {
        active.clear();
        spent.clear();
    }

    /** Oldest first. */
    public synchronized List<Active> all() {
        return Stream.concat(spent.stream(), active.stream())
                .sorted(Comparator.comparingInt(Active::id))
                .toList();
    }

    /** Applies the rules to one node's requests. */
    public RequestInterceptor interceptor(TopicCatalog topics) {
        return (request, body, next) -> intercept(topics, request, body, next);
    }

    private CompletableFuture<? extends Message> intercept(
            TopicCatalog topics, Request request, Message body, RequestInterceptor.Chain next) {
        List<TopicPartition> named =
                active.isEmpty() ? List.of() : request.handler().partitionsOf(body, topics);
        for (Active each : active) {
            boolean idle = each.rule.effect() instanceof FaultEffect.Refuse && asksOnlyForBrokers(request, body);
            if (!idle && each.rule.matches(request, named) && each.claim()) {
                retireIfSpent(each);
                return apply(each.rule, topics, request, body, next);
            }
        }
        return next.handle(request, body);
    }

    private synchronized void retireIfSpent(Active fault) {
        if (fault.isSpent() && active.remove(fault)) {
            spent.add(fault);
            if (spent.size() > MAX_SPENT) {
                spent.remove();
            }
        }
    }

    private static CompletableFuture<? extends Message> apply(
            FaultRule rule, TopicCatalog topics, Request request, Message body, RequestInterceptor.Chain next) {
        FaultEffect effect = rule.effect();
        if (effect instanceof FaultEffect.Refuse refuse) {
            return request.handler()
                    .handleWithError(
                            request, body, new PartitionErrorInjection(refuse.error(), rule::covers, topics, next));
        }
        if (effect instanceof FaultEffect.Delay delay) {
            return request.connection().after(delay.delayMs()).thenCompose(due -> next.handle(request, body));
        }
        if (effect instanceof FaultEffect.Disconnect) {
            return completedFuture(LostResponses.disconnect(request, "a test's fault dropped it"));
        }
        return next.handle(request, body)
                .thenApply(reply -> LostResponses.lose(request, reply, "a test's fault lost its reply"));
    }

    /** A client's first Metadata request names no topic, so its response has no place for an error. */
    private static boolean asksOnlyForBrokers(Request request, Message body) {
        return body instanceof MetadataRequest query
                && request.version() > 0
                && List.of().equals(query.topics());
    }
}
