package io.brooklet.compat.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.WireClient;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** A broker that clients reach only through a proxy. Its timers are short, and its internal logs roll and compact. */
record ProxiedBroker(BrokerProcess process, Proxy proxy) implements AutoCloseable {
    static ProxiedBroker start(BrokerKind kind) throws Exception {
        int port = FreePorts.next();
        Proxy proxy = new Proxy(port);
        try {
            return new ProxiedBroker(Brokers.start(kind, port, settings(port, proxy)), proxy);
        } catch (Exception e) {
            proxy.close();
            throw e;
        }
    }

    static Map<String, String> settings(int port, Proxy proxy) {
        Map<String, String> settings = new HashMap<>();
        settings.put("listeners", "PLAINTEXT://" + BrokerProcess.HOST + ":" + port);
        settings.put("advertised.listeners", "PLAINTEXT://" + proxy.address());
        settings.put("group.min.session.timeout.ms", Integer.toString(Copier.SESSION_TIMEOUT_MS));
        settings.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "200");
        settings.put("transaction.state.log.segment.bytes", "1048576");
        settings.put("offsets.topic.segment.bytes", "1048576");
        settings.put("log.cleaner.backoff.ms", "300");
        return settings;
    }

    WorkloadClients newSite() {
        try (WireClient wire = process.connect()) {
            return WorkloadClients.create(proxy.address(), new RawTopics(wire)::create);
        }
    }

    void assertNothingBroke() throws IOException {
        assertThat(proxy.failures()).as("failures in the proxy").isEmpty();
        assertThat(process.output()).doesNotContain("LEAK:", "This is a bug in Brooklet");
    }

    @Override
    public void close() throws IOException {
        process.close();
        proxy.close();
    }
}
