package io.brooklet.server.settings;

import static io.brooklet.server.settings.ValueType.FLAG;
import static io.brooklet.server.settings.ValueType.LIST;
import static io.brooklet.server.settings.ValueType.TEXT;
import static io.brooklet.server.settings.ValueType.intFrom;
import static io.brooklet.server.settings.ValueType.longFrom;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The settings that Kafka lets a client change on a running broker, and that tune something Brooklet does not have. They are
 * checked and kept, so that a tool which sets them can get on with its work. None is a secret, and none guards anything.
 */
final class IdleTuning {
    private static final ValueType COUNT = intFrom(1);
    private static final ValueType FRACTION = new ValueType.Fraction(1);
    private static final ValueType SECONDS = new ValueType.Whole(ValueType.Kind.SHORT, 0, Short.MAX_VALUE);

    private static final Map<String, Setting> BY_NAME = new TreeMap<>();

    static {
        String because = "Brooklet has no such pool of threads";
        add(because, COUNT, "background.threads", "num.io.threads");

        because = "Brooklet has no such buffer";
        add(because, FRACTION, "log.cleaner.io.buffer.load.factor");
        add(because, COUNT, "log.cleaner.io.buffer.size");
        add(because, COUNT, "group.coordinator.cached.buffer.max.bytes", "share.coordinator.cached.buffer.max.bytes");

        because = "replicas follow Raft's rules, and not Kafka's";
        add(because, COUNT, "num.replica.fetchers");
        add(because, FLAG, "follower.fetch.last.tiered.offset.enable");
        add(because, longFrom(0), "leader.replication.throttled.rate", "follower.replication.throttled.rate");
        add(because, longFrom(0), "replica.alter.log.dirs.io.max.bytes.per.second");

        because = "the remote tier's threads, waits and rates are fixed";
        add(because, COUNT, "remote.fetch.max.wait.ms", "remote.log.reader.threads");
        add(because, COUNT, "remote.log.manager.copier.thread.pool.size");
        add(because, COUNT, "remote.log.manager.expiration.thread.pool.size");
        add(because, COUNT, "remote.log.manager.follower.thread.pool.size");
        add(because, longFrom(1), "remote.list.offsets.request.timeout.ms");
        add(because, longFrom(1), "remote.log.index.file.cache.total.size.bytes");
        add(because, longFrom(1), "remote.log.manager.copy.max.bytes.per.second");
        add(because, longFrom(1), "remote.log.manager.fetch.max.bytes.per.second");

        because = "the broker never logs in anywhere";
        add(because, TEXT, "sasl.kerberos.kinit.cmd", "sasl.mechanism.inter.broker.protocol");
        add(because, TEXT, "ssl.endpoint.identification.algorithm");
        add(because, longFrom(0), "sasl.kerberos.min.time.before.relogin");
        add(because, FRACTION, "sasl.kerberos.ticket.renew.jitter", "sasl.kerberos.ticket.renew.window.factor");
        add(because, FRACTION, "sasl.login.refresh.window.jitter", "sasl.login.refresh.window.factor");
        add(because, SECONDS, "sasl.login.refresh.buffer.seconds", "sasl.login.refresh.min.period.seconds");

        add("Brooklet loads no plug-ins", LIST, "metric.reporters");
    }

    private IdleTuning() {}

    static @Nullable Setting named(String name) {
        return BY_NAME.get(name);
    }

    private static void add(String because, ValueType type, String... names) {
        for (String name : names) {
            BY_NAME.put(
                    name,
                    Setting.of(name, type, null, "One of Kafka's settings.").inert(because));
        }
    }
}
