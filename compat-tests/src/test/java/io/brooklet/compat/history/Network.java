package io.brooklet.compat.history;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.RequestHeader;

/** Chooses the requests that meet a fault, and holds the late ones. Every connection's thread calls it. */
final class Network {
    private static final Set<ApiKeys> TARGETS = EnumSet.of(
            ApiKeys.PRODUCE,
            ApiKeys.FETCH,
            ApiKeys.OFFSET_FETCH,
            ApiKeys.INIT_PRODUCER_ID,
            ApiKeys.ADD_PARTITIONS_TO_TXN,
            ApiKeys.ADD_OFFSETS_TO_TXN,
            ApiKeys.TXN_OFFSET_COMMIT,
            ApiKeys.END_TXN);
    private static final int REQUESTS_PER_CUT = 30;
    private static final int MOST_OVERTAKERS = 8;

    private static final class Held {
        final Request request;
        int overtakers;

        Held(Request request, int overtakers) {
            this.request = request;
            this.overtakers = overtakers;
        }
    }

    private final EventCounts counts;
    private final Random random;
    private final BiFunction<RequestHeader, Random, Optional<Fault>> rule;
    private final List<Held> held = new ArrayList<>();
    private boolean healed;

    private Network(EventCounts counts, long seed, BiFunction<RequestHeader, Random, Optional<Fault>> rule) {
        this.counts = counts;
        this.random = new Random(seed);
        this.rule = rule;
    }

    static Network calm(EventCounts counts) {
        return new Network(counts, 0, (header, random) -> Optional.empty());
    }

    /** Every fault that a client's protocol can withstand. */
    static Network stormy(EventCounts counts, long seed) {
        return new Network(counts, seed, (header, random) -> {
            Fault fault = Fault.values()[random.nextInt(Fault.values().length)];
            boolean strikes = random.nextInt(REQUESTS_PER_CUT) == 0;
            return Optional.of(fault).filter(any -> strikes && (!fault.reordersRequests() || mayBeLate(header)));
        });
    }

    /** Delays a third of one protocol's EndTxn requests, whether or not it can withstand that. */
    static Network delayingEndTxn(EventCounts counts, long seed, Protocol protocol) {
        return new Network(
                counts,
                seed,
                (header, random) -> Optional.of(Fault.LATE_REQUEST)
                        .filter(any -> header.apiKey() == ApiKeys.END_TXN
                                && Protocol.ofClient(header.clientId()) == protocol
                                && random.nextInt(3) == 0));
    }

    /**
     * In the original protocol nothing tells one transaction's requests from the next one's, so no broker can keep a
     * late EndTxn or TxnOffsetCommit from acting on the wrong transaction. A late batch is known by its sequence.
     */
    private static boolean mayBeLate(RequestHeader header) {
        return Protocol.ofClient(header.clientId()) == Protocol.VERSION_2 || header.apiKey() == ApiKeys.PRODUCE;
    }

    synchronized Optional<Fault> faultFor(Request request) {
        RequestHeader header = request.header();
        if (header.apiKey() == ApiKeys.END_TXN) {
            counts.add(EventCounts.endingsIn(Protocol.ofEndTxn(header.apiVersion())));
        }
        if (healed || !isTarget(request)) {
            return Optional.empty();
        }
        Optional<Fault> fault = rule.apply(header, random);
        fault.ifPresent(chosen -> counts.add(EventCounts.of(chosen)));
        if (fault.equals(Optional.of(Fault.LATE_REQUEST))) {
            held.add(new Held(request, random.nextInt(MOST_OVERTAKERS + 1)));
        }
        return fault;
    }

    /** The held requests of the same client that are to reach the broker just before this one. */
    synchronized List<Request> dueBefore(Request request) {
        List<Request> due = new ArrayList<>();
        if (isTarget(request)) {
            for (Held late : held) {
                if (late.request.client().equals(request.client()) && late.overtakers-- == 0) {
                    due.add(late.request);
                }
            }
            held.removeIf(late -> late.overtakers < 0);
        }
        return due;
    }

    private static boolean isTarget(Request request) {
        return request.isFromWorkload() && TARGETS.contains(request.header().apiKey());
    }

    /** Ends the faults. Requests that are still held are lost. */
    synchronized void heal() {
        healed = true;
        held.clear();
    }
}
