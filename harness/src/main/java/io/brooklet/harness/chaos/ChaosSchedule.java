package io.brooklet.harness.chaos;

import io.brooklet.harness.journal.BoundedMap;
import io.brooklet.wire.api.ApiKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which of each client's requests to an API meet a fault, and of which kind. Thread-safe.
 *
 * <p>A client is known by its place among those that have called the API. Its id would not do, since many clients number theirs as they are
 * made, and a test that runs alone would get another schedule.
 */
final class ChaosSchedule {
    private static final int MAX_SEQUENCES = 10_000;

    private final ChaosSettings settings;
    private final BoundedMap<ClientApi, Sequence> sequences = new BoundedMap<>(MAX_SEQUENCES);
    private final Map<ApiKey, Integer> clientCounts = new EnumMap<>(ApiKey.class);

    /**
     * A fault that is due.
     *
     * @param requestNumber from 1, among the client's requests to the API that count
     * @param variant not negative. It chooses the details, such as how long a delay is
     */
    record Due(ChaosKind kind, long requestNumber, int variant) {}

    private record ClientApi(String clientId, ApiKey api) {}

    /** One client's faults in one API. The kinds come in rounds of random order, so that even a short test meets most of them. */
    private static final class Sequence {
        private final Random random;
        private final List<ChaosKind> kinds;
        private final int meanInterval;
        private final List<ChaosKind> round = new ArrayList<>();
        private long requests;
        private long nextFault;

        Sequence(Random random, List<ChaosKind> kinds, int meanInterval) {
            this.random = random;
            this.kinds = kinds;
            this.meanInterval = meanInterval;
            nextFault = 1L + random.nextInt(meanInterval);
        }

        @Nullable
        Due next(Predicate<ChaosKind> isPossible) {
            if (++requests < nextFault) {
                return null;
            }
            nextFault = requests
                    + Math.max(2L, (long) meanInterval - meanInterval / 2 + random.nextInt(meanInterval / 2 * 2 + 1));
            for (int tries = 0; tries < 2 * kinds.size(); tries++) {
                if (round.isEmpty()) {
                    round.addAll(kinds);
                    Collections.shuffle(round, random);
                }
                ChaosKind kind = round.remove(round.size() - 1);
                if (isPossible.test(kind)) {
                    return new Due(kind, requests, random.nextInt(Integer.MAX_VALUE));
                }
            }
            return null;
        }
    }

    ChaosSchedule(ChaosSettings settings) {
        this.settings = settings;
    }

    /** Counts a request. Null if it meets no fault. */
    synchronized @Nullable Due next(String clientId, ApiKey api, Predicate<ChaosKind> isPossible) {
        return sequences
                .computeIfAbsent(
                        new ClientApi(clientId, api),
                        () -> new Sequence(
                                randomFor(api),
                                ChaosKind.of(api).stream()
                                        .filter(settings::includes)
                                        .toList(),
                                settings.meanInterval(api)))
                .next(isPossible);
    }

    /** A new source on each call, for the next client of the API. */
    private Random randomFor(ApiKey api) {
        long client = clientCounts.merge(api, 1, Integer::sum);
        // Random's first values hardly differ between neighbouring seeds.
        long mixed = new SplittableRandom(settings.seed()).nextLong()
                + ((long) api.info().id() << Integer.SIZE)
                + client;
        return new Random(new SplittableRandom(mixed).nextLong());
    }
}
