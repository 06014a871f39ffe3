package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.compat.fixture.SecuredBroker;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.WireClient;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslAuthenticateResponseData;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.protocol.Errors;

/** The base of the scenarios that share a {@link SecuredBroker}. Their usual connections are a super user's. */
abstract class SecuredScenario extends Scenario {
    SecuredBroker secured;

    @Override
    final BrokerProcess openBroker(BrokerKind brokerKind) throws Exception {
        secured = SecuredBroker.shared(brokerKind);
        return secured.process();
    }

    final WireClient connect(String listener) {
        return closedLater(new WireClient(BrokerProcess.HOST, secured.ports().get(listener)));
    }

    /** A connection that has authenticated with PLAIN. */
    final WireClient connectAs(String user) {
        WireClient connection = connect("SASL_PLAINTEXT");
        assertError(logIn(connection, user, SecuredBroker.passwordOf(user)).errorCode(), Errors.NONE);
        return connection;
    }

    static SaslAuthenticateResponseData logIn(WireClient connection, String user, String password) {
        return authenticate(connection, "PLAIN", "\0" + user + "\0" + password);
    }

    static SaslAuthenticateResponseData authenticate(WireClient connection, String mechanism, String message) {
        var handshake = connection.call(
                new SaslHandshakeRequestData().setMechanism(mechanism), 1, SaslHandshakeResponseData.class);
        assertError(handshake.errorCode(), Errors.NONE);
        return connection.call(
                new SaslAuthenticateRequestData().setAuthBytes(message.getBytes(UTF_8)),
                2,
                SaslAuthenticateResponseData.class);
    }
}
