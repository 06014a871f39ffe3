package io.brooklet.admin.http;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A whole HTTP response, in UTF-8. */
public record HttpReply(int status, String contentType, String body, Map<String, String> headers) {
    public HttpReply(int status, String contentType, String body) {
        this(status, contentType, body, Map.of());
    }

    public static HttpReply text(int status, String body) {
        return new HttpReply(status, "text/plain; charset=utf-8", body);
    }

    public static HttpReply json(int status, Object value) {
        return new HttpReply(status, MediaTypes.JSON, Json.write(value) + "\n");
    }

    /** {@code field} is the part of the request that was wrong, if one was. */
    static HttpReply error(int status, @Nullable String field, String message) {
        return json(
                status,
                field == null ? Map.of("error", message) : new TreeMap<>(Map.of("error", message, "field", field)));
    }

    HttpReply withHeader(String name, String value) {
        return new HttpReply(status, contentType, body, Map.of(name, value));
    }
}
