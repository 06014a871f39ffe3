package io.brooklet.server.api.security;

import io.brooklet.server.api.Caller;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.api.Response;
import io.brooklet.server.security.Session;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.api.SaslAuthenticateRequest;
import io.brooklet.wire.api.SaslAuthenticateResponse;
import java.util.concurrent.CompletableFuture;

/** SaslAuthenticate, versions 0 to 2, and the bare messages that came before it. */
public record SaslAuthenticateHandler() implements Handler<SaslAuthenticateRequest> {
    /** With no header there is nowhere to put an error, so a refusal only closes the connection. */
    public static CompletableFuture<Response> answerBare(Request request) {
        Caller caller = request.caller();
        return caller.session()
                .authenticate(request.bareMessage(), caller.eventLoop())
                .thenApply(result -> result.fold(
                        answer -> {
                            var out = new WireWriter();
                            out.raw(answer.message().asBuffer());
                            return new Response.Reply(out);
                        },
                        failure -> new Response.Disconnect(reasonOf(failure))));
    }

    @Override
    public CompletableFuture<SaslAuthenticateResponse> handle(Request request, SaslAuthenticateRequest sent) {
        Session session = request.caller().session();
        return session.authenticate(sent.authBytes(), request.caller().eventLoop())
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

    private static String reasonOf(Failure failure) {
        return "it was told \"" + failure.message() + "\"";
    }
}
