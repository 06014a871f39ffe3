package io.brooklet.bench.trial;

import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.WireClient;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Plain sockets to one broker, which are closed together. */
public final class Connections implements AutoCloseable {
    private final BrokerProcess broker;
    private final List<WireClient> open = new ArrayList<>();

    public Connections(BrokerProcess broker) {
        this.broker = broker;
    }

    public WireClient add() {
        WireClient wire = broker.connect();
        open.add(wire);
        return wire;
    }

    public List<WireClient> all() {
        return Collections.unmodifiableList(open);
    }

    @Override
    public void close() {
        open.forEach(WireClient::close);
    }
}
