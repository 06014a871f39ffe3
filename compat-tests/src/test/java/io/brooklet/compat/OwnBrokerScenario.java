package io.brooklet.compat;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import java.util.Map;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;

/** The base of a scenario class that stops its broker or needs other settings. Each one costs a start of Kafka. */
abstract class OwnBrokerScenario extends Scenario {
    Map<String, String> settings(int port) {
        return Map.of();
    }

    @Override
    final BrokerProcess openBroker(BrokerKind brokerKind) throws Exception {
        int port = FreePorts.next();
        return Brokers.start(brokerKind, port, settings(port), spreadsLeaders());
    }

    @AfterParameterizedClassInvocation
    final void closeBroker() {
        if (broker != null) {
            broker.close();
        }
    }

    /** Starts the stopped broker on the same port and data. */
    final void startAgain() throws Exception {
        broker.start();
        Brokers.awaitCoordinators(broker);
        reconnect();
    }
}
