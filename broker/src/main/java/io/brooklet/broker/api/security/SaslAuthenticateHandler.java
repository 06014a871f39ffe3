package io.brooklet.broker.api.security;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.ConnectionContext;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestOutcome;
import io.brooklet.broker.security.AuthenticationSession;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.api.SaslAuthenticateRequest;
import io.brooklet.wire.api.SaslAuthenticateResponse;
import java.util.concurrent.CompletableFuture;

/** SaslAuthenticate, versions 0 to 2, and the bare messages that came before it. */
public record SaslAuthenticateHandler() implements ApiHandler<SaslAuthenticateRequest> {
    /** With no header there is nowhere to put an error, so a refusal only closes the connection. */
    public static CompletableFuture<RequestOutcome> answerBare(Request request) {
        ConnectionContext connection = request.connection();
        return connection
                .session()
                .authenticate(request.bareMessage(), connection.eventLoop())
                .thenApply(result -> result.fold(
                        answer -> {
                            var out = new WireWriter();
                            out.raw(answer.message().asBuffer());
                            return new RequestOutcome.Reply(out);
                        },
                        failure -> new RequestOutcome.Disconnect(reasonOf(failure))));
    }

    @Override
    public CompletableFuture<SaslAuthenticateResponse> handle(Request request, SaslAuthenticateRequest sent) {
        AuthenticationSession session = request.connection().session();
        return session.authenticate(sent.authBytes(), request.connection().eventLoop())
                .thenApply(result -> result.fold(
                        answer -> new SaslAuthenticateResponse(
                                ErrorCode.NONE, null, answer.message(), answer.lifetimeMs()),
                        failure -> {
                            if (session.hasSasl()) {
                                request.closeAfterReply(reasonOf(failure));
                            }
                            return new SaslAuthenticateResponse(failure.code(), failure.message(), Bytes.EMPTY, 0);
                        }));
    }

    @Override
    public SaslAuthenticateResponse errorResponse(SaslAuthenticateRequest sent, ErrorCode error) {
        return SaslAuthenticateResponse.DEFAULT.withErrorCode(error);
    }

    private static String reasonOf(Failure failure) {
        return "it was told \"" + failure.message() + "\"";
    }
}
