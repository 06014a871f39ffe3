package io.brooklet.server.network;

/** A whole HTTP response, in UTF-8. */
public record HttpAnswer(int status, String contentType, String body) {
    public static HttpAnswer text(int status, String body) {
        return new HttpAnswer(status, "text/plain; charset=utf-8", body);
    }
}
