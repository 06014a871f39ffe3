package io.brooklet.server.api.security;

import io.brooklet.coordinator.policy.Policies;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.security.Session;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.api.SaslHandshakeRequest;
import io.brooklet.wire.api.SaslHandshakeResponse;

/** SaslHandshake, versions 0 and 1. On a connection that has a user, version 1 begins a re-authentication. */
public record SaslHandshakeHandler(Policies policies) implements Handler.Immediate<SaslHandshakeRequest> {
    @Override
    public SaslHandshakeResponse answer(Request request, SaslHandshakeRequest handshake) {
        Session session = request.caller().session();
        ErrorCode error = session.choose(handshake.mechanism(), request.version() == 0, policies);
        if (error != ErrorCode.NONE && session.hasSasl()) {
            request.closeAfterReply("it asked for the SASL mechanism " + Printable.of(handshake.mechanism())
                    + (error == ErrorCode.ILLEGAL_SASL_STATE
                            ? " out of turn"
                            : ", and this listener has " + session.mechanisms()));
        }
        return new SaslHandshakeResponse(error, session.mechanisms());
    }
}
