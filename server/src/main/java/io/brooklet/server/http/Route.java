package io.brooklet.server.http;

import io.brooklet.server.control.ControlException;
import io.brooklet.server.network.HttpAnswer;
import io.brooklet.server.network.HttpCall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One method on one path.
 *
 * @param path has a name in braces wherever a segment is free
 * @param fields those that the body may have, or the query if the method takes no body
 */
record Route(String method, String path, List<String> fields, Action action) {
    /** The answer of a route that has nothing to say. */
    static final Map<String, Object> DONE = Map.of();

    /** Returns an {@link HttpAnswer}, or what to send as JSON. */
    interface Action {
        Object run(Fields segments, Fields fields) throws InterruptedException;
    }

    static Route post(String path, List<String> fields, Action action) {
        return new Route("POST", "/api/v1" + path, fields, action);
    }

    static Route get(String path, List<String> fields, Action action) {
        return new Route("GET", "/api/v1" + path, fields, action);
    }

    static Route delete(String path, Action action) {
        return new Route("DELETE", "/api/v1" + path, List.of(), action);
    }

    /** A POST that has nothing to say but that it is done. */
    static Route command(String path, List<String> fields, BiConsumer<Fields, Fields> action) {
        return post(path, fields, (segments, given) -> {
            action.accept(segments, given);
            return DONE;
        });
    }

    /** The free segments by name, or null if the path is not this route's. */
    @Nullable
    Map<String, String> match(List<String> actual) {
        String[] expected = path.substring(1).split("/", -1);
        var segments = new HashMap<String, String>();
        boolean matches = expected.length == actual.size();
        for (int i = 0; matches && i < expected.length; i++) {
            if (expected[i].startsWith("{")) {
                segments.put(expected[i].substring(1, expected[i].length() - 1), actual.get(i));
            } else {
                matches = expected[i].equals(actual.get(i));
            }
        }
        return matches ? segments : null;
    }

    HttpAnswer answer(HttpCall call, Map<String, String> segments) throws InterruptedException {
        boolean inBody = method.equals("POST");
        if (!inBody && call.body().size() > 0) {
            throw ControlException.invalid("body", "A " + method + " takes no body.");
        }
        Fields query = Fields.ofUrl(call.query(), inBody ? List.of() : fields);
        Object result = action.run(
                Fields.ofUrl(segments, List.copyOf(segments.keySet())), inBody ? Fields.ofBody(call, fields) : query);
        return result instanceof HttpAnswer answer ? answer : Json.answer(200, result);
    }
}
