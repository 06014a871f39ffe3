package io.brooklet.server.quota;

import io.brooklet.coordinator.policy.Policies;
import io.brooklet.coordinator.policy.QuotaEntity;
import io.brooklet.time.Clock;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The accounts of those who have quotas. Each may run ahead of its rate by a burst, as under Kafka's sliding window. */
public final class Throttles {
    private static final int SWEEP_ABOVE_ACCOUNTS = 10_000;

    /** Longer would outlast any client's patience, and hold its connection for nothing. */
    private static final long MAX_THROTTLE_MS = TimeUnit.HOURS.toMillis(1);

    private final Policies policies;
    private final Clock clock;
    private final long burstMs;

    /** When each account's use so far will have been paid for, in wall time. */
    private final Map<Account, Double> paidUntilMs = new HashMap<>();

    private int sweepAbove = SWEEP_ABOVE_ACCOUNTS;

    /** Those who share it have the same names in the types that its quota was set for. A new rate starts a new one. */
    private record Account(Quota quota, Map<String, String> names, double rate) {}

    public Throttles(Policies policies, Clock clock, long burstMs) {
        this.policies = policies;
        this.clock = clock;
        this.burstMs = burstMs;
    }

    public boolean isEmpty() {
        return policies.quotas().isEmpty();
    }

    /** Charges the most specific quota that the client has, and returns how long it must now wait. */
    public int charge(Quota quota, String user, String clientId, long amount) {
        for (Optional<String> userName : List.of(Optional.of(user), Optional.<String>empty())) {
            for (Optional<String> client : List.of(Optional.of(clientId), Optional.<String>empty())) {
                Double rate = rateOf(quota, Map.of(QuotaEntity.USER, userName, QuotaEntity.CLIENT_ID, client));
                if (rate != null) {
                    return charge(
                            new Account(quota, Map.of(QuotaEntity.USER, user, QuotaEntity.CLIENT_ID, clientId), rate),
                            amount);
                }
            }
            Double rate = rateOf(quota, Map.of(QuotaEntity.USER, userName));
            if (rate != null) {
                return charge(new Account(quota, Map.of(QuotaEntity.USER, user), rate), amount);
            }
        }
        return chargeAlone(quota, QuotaEntity.CLIENT_ID, clientId, amount);
    }

    /** Charges one new connection, and returns how long it must wait before it is read. */
    public int chargeConnection(InetAddress from) {
        return isEmpty() ? 0 : chargeAlone(Quota.CONNECTION_CREATION_RATE, QuotaEntity.IP, from.getHostAddress(), 1);
    }

    private int chargeAlone(Quota quota, String type, String name, long amount) {
        Double own = rateOf(quota, Map.of(type, Optional.of(name)));
        Double rate = own != null ? own : rateOf(quota, Map.of(type, Optional.empty()));
        return rate == null ? 0 : charge(new Account(quota, Map.of(type, name), rate), amount);
    }

    private @Nullable Double rateOf(Quota quota, Map<String, Optional<String>> entity) {
        return policies.quotas().getOrDefault(new QuotaEntity(entity), Map.of()).get(quota.key());
    }

    private synchronized int charge(Account account, long amount) {
        double nowMs = (double) clock.wallMs();
        if (paidUntilMs.size() > sweepAbove) {
            paidUntilMs.values().removeIf(untilMs -> untilMs <= nowMs);
            sweepAbove = Math.max(SWEEP_ABOVE_ACCOUNTS, 2 * paidUntilMs.size());
        }
        double costMs = 1_000.0 * (double) amount / account.quota.unitsPerSecond(account.rate);
        double untilMs = Math.min(
                Math.max(paidUntilMs.getOrDefault(account, nowMs), nowMs) + costMs,
                nowMs + (double) (burstMs + MAX_THROTTLE_MS));
        paidUntilMs.put(account, untilMs);
        return (int) Math.max(0, untilMs - nowMs - (double) burstMs);
    }
}
