package io.brooklet.broker.api.security;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.security.AuthenticationSession;
import io.brooklet.coordinator.policy.SecurityPolicies;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.api.SaslHandshakeRequest;
import io.brooklet.wire.api.SaslHandshakeResponse;

/** SaslHandshake, versions 0 and 1. On a connection that has a user, version 1 begins a re-authentication. */
public record SaslHandshakeHandler(SecurityPolicies policies) implements ApiHandler.Immediate<SaslHandshakeRequest> {
    @Override
    public SaslHandshakeResponse answer(Request request, SaslHandshakeRequest handshake) {
        AuthenticationSession session = request.connection().session();
        ErrorCode error = session.choose(handshake.mechanism(), request.version() == 0, policies);
        if (error != ErrorCode.NONE && session.hasSasl()) {
            request.closeAfterReply("it asked for the SASL mechanism " + Printable.of(handshake.mechanism())
                    + (error == ErrorCode.ILLEGAL_SASL_STATE
                            ? " out of turn"
                            : ", and this listener has " + session.mechanisms()));
        }
        return new SaslHandshakeResponse(error, session.mechanisms());
    }

    @Override
    public SaslHandshakeResponse errorResponse(SaslHandshakeRequest handshake, ErrorCode error) {
        return SaslHandshakeResponse.DEFAULT.withErrorCode(error);
    }
}
