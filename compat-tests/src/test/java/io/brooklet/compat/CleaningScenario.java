package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.KeyedLog;
import io.brooklet.compat.fixture.PartitionFolder;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** The base of the scenarios that wait for background work. They share a broker that looks for it many times a second. */
abstract class CleaningScenario extends Scenario {
    static final String NODE_ID = "1";
    static final String ONE_HOUR = "3600000";

    static final Map<String, String> SHORT_INTERVALS = Map.of(
            "node.id", NODE_ID,
            "log.initial.task.delay.ms", "0",
            "log.retention.check.interval.ms", "50",
            "log.cleaner.backoff.ms", "20",
            "offsets.retention.check.interval.ms", "100",
            // Kafka clears the whole buffer for each cleaning.
            "log.cleaner.dedupe.buffer.size", "2097152");

    private static final Map<BrokerKind, BrokerProcess> SHARED = new EnumMap<>(BrokerKind.class);

    @Override
    final BrokerProcess openBroker(BrokerKind brokerKind) throws Exception {
        if (!SHARED.containsKey(brokerKind)) {
            SHARED.put(brokerKind, Brokers.start(brokerKind, FreePorts.next(), SHORT_INTERVALS));
        }
        return SHARED.get(brokerKind);
    }

    final KeyedLog newLog(Map<String, String> settings) {
        return KeyedLog.create(topics, unique("topic"), settings);
    }

    /** A log that is compacted whenever a segment closes, unless the settings say otherwise. */
    final KeyedLog newCompactedLog(Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(settings);
        all.putIfAbsent("cleanup.policy", "compact");
        all.putIfAbsent("min.cleanable.dirty.ratio", "0");
        return newLog(all);
    }

    final PartitionFolder folder(KeyedLog log) {
        return PartitionFolder.in(broker.dataFolder(), log.partition());
    }

    /** Waits until retention has seen every log. It takes two removals, as the first may come early in its round. */
    final void awaitRetention() {
        KeyedLog control = newLog(Map.of("retention.ms", ONE_HOUR));
        control.write("a=1").awaitStart(1);
        control.write("a=2").awaitStart(2);
    }

    /** Waits until the cleaner has had the chance to take every log. The first cleaning may come ahead of the others. */
    final void awaitCleaner() {
        KeyedLog control = newCompactedLog(Map.of());
        control.write("a=1", "a=2").roll().write("a=3").awaitOffsets(1L, 2L);
        control.roll().write("a=4").awaitOffsets(2L, 3L);
    }
}
