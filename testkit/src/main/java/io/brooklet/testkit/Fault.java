package io.brooklet.testkit;

import static java.util.Objects.requireNonNull;

import io.brooklet.server.control.FaultTerms;
import io.brooklet.server.fault.Effect;
import io.brooklet.server.fault.Rule;
import io.brooklet.wire.api.ApiKey;
import java.time.Duration;

/**
 * Something that goes wrong with requests, for {@link Brooklet#inject}. It is immutable, and acts on every request until it
 * is narrowed.
 *
 * <pre>{@code
 * kafka.inject(Fault.error("NOT_LEADER_OR_FOLLOWER").api("Produce").topic("orders").times(2));
 * }</pre>
 */
public final class Fault {
    private final Rule rule;

    private Fault(Rule rule) {
        this.rule = Translation.call(() -> FaultTerms.check(rule));
    }

    /**
     * Answers with one of Kafka's error codes, given by name, and does not apply the request. The other partitions of a
     * Produce, Fetch, ListOffsets or OffsetCommit are served as usual.
     */
    public static Fault error(String name) {
        return of(Translation.call(() -> FaultTerms.error(name)));
    }

    /** Holds the request, and those behind it on its connection. It is applied afterwards even if its client has given up. */
    public static Fault delay(Duration delay) {
        return of(Translation.call(() -> FaultTerms.delay(delay)));
    }

    /** Closes the connection without applying the request. */
    public static Fault disconnect() {
        return of(new Effect.Disconnect());
    }

    /** Applies the request, and closes the connection in place of the reply. */
    public static Fault loseReply() {
        return of(new Effect.LoseReply());
    }

    /** Only requests of this API, such as {@code Produce}, {@code Fetch} or {@code OffsetCommit}. */
    public Fault api(String name) {
        ApiKey api = Translation.call(() -> FaultTerms.api(name));
        return new Fault(new Rule(rule.effect(), api, rule.topic(), rule.partition(), rule.clientId(), rule.times()));
    }

    /** Only requests that name this topic. */
    public Fault topic(String name) {
        return new Fault(new Rule(
                rule.effect(),
                rule.api(),
                requireNonNull(name, "name"),
                rule.partition(),
                rule.clientId(),
                rule.times()));
    }

    /** Only requests that name a partition with this number. */
    public Fault partition(int index) {
        return new Fault(new Rule(rule.effect(), rule.api(), rule.topic(), index, rule.clientId(), rule.times()));
    }

    /** Only requests from clients with this {@code client.id}. */
    public Fault clientId(String id) {
        return new Fault(new Rule(
                rule.effect(), rule.api(), rule.topic(), rule.partition(), requireNonNull(id, "id"), rule.times()));
    }

    /** Only the first so many requests that match. */
    public Fault times(int count) {
        return new Fault(new Rule(rule.effect(), rule.api(), rule.topic(), rule.partition(), rule.clientId(), count));
    }

    @Override
    public String toString() {
        return rule.toString();
    }

    Rule rule() {
        return rule;
    }

    private static Fault of(Effect effect) {
        return new Fault(new Rule(effect, null, null, null, null, null));
    }
}
