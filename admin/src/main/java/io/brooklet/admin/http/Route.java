package io.brooklet.admin.http;

import io.brooklet.admin.operation.OperationException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP method on one path.
 *
 * @param path has a name in braces for each variable segment. A last segment of {@code {name...}} takes the rest of the path
 * @param fields those that the JSON body may have, or the query string if the method takes no body
 * @param needsToken false for a route that shows no data, and so is open to every caller who could present the token
 * @param mediaTypes the JSON media types that it takes and can answer in, the preferred one first. If there are none, it
 *     ignores the Content-Type and Accept headers, so that {@code curl -d} works
 */
public record Route(
        String method, String path, List<String> fields, boolean needsToken, List<String> mediaTypes, Action action) {
    /** The result of a route that has nothing to return. */
    public static final Map<String, Object> DONE = Map.of();

    private static final String API = "/api/v1";
    private static final String REST = "...}";
    private static final Set<String> METHODS_WITH_BODY = Set.of("POST", "PUT", "PATCH");

    /** Returns an {@link HttpReply}, or a value to send as JSON. */
    public interface Action {
        Object run(RequestFields segments, RequestFields fields) throws InterruptedException;
    }

    /** A route for any method, at any path. The other factories put theirs below {@code /api/v1}. */
    public static Route of(String method, String path, List<String> fields, Action action) {
        return new Route(method, path, fields, true, List.of(), action);
    }

    public static Route post(String path, List<String> fields, Action action) {
        return of("POST", API + path, fields, action);
    }

    public static Route get(String path, List<String> fields, Action action) {
        return of("GET", API + path, fields, action);
    }

    public static Route delete(String path, Action action) {
        return of("DELETE", API + path, List.of(), action);
    }

    /** A POST that returns nothing. */
    public static Route command(String path, List<String> fields, BiConsumer<RequestFields, RequestFields> action) {
        return post(path, fields, (segments, given) -> {
            action.accept(segments, given);
            return DONE;
        });
    }

    public Route withoutToken() {
        return new Route(method, path, fields, false, mediaTypes, action);
    }

    public Route withMediaTypes(String... types) {
        return new Route(method, path, fields, needsToken, List.of(types), action);
    }

    /** The variable segments by name, or null if the path is not this route's. */
    @Nullable
    Map<String, String> match(List<String> actual) {
        String[] expected = path.substring(1).split("/", -1);
        var segments = new HashMap<String, String>();
        boolean matches = path.endsWith(REST) ? actual.size() >= expected.length : actual.size() == expected.length;
        for (int i = 0; matches && i < expected.length; i++) {
            if (expected[i].startsWith("{")) {
                int end = expected[i].endsWith(REST) ? actual.size() : i + 1;
                segments.put(expected[i].replaceAll("[{}.]", ""), String.join("/", actual.subList(i, end)));
            } else {
                matches = expected[i].equals(actual.get(i));
            }
        }
        return matches ? segments : null;
    }

    HttpReply answer(HttpCall call, Map<String, String> segments) throws InterruptedException {
        boolean inBody = METHODS_WITH_BODY.contains(method);
        if (!inBody && call.body().size() > 0) {
            throw OperationException.invalid("body", "A " + method + " takes no body.");
        }
        String sentType = call.contentType();
        if (!mediaTypes.isEmpty()
                && inBody
                && sentType != null
                && !mediaTypes.contains(MediaTypes.essenceOf(sentType))) {
            return HttpReply.error(415, null, "The body must be " + String.join(" or ", mediaTypes) + ".");
        }
        String type = mediaTypes.isEmpty() ? MediaTypes.JSON : MediaTypes.choose(call.accept(), mediaTypes);
        if (type == null) {
            return HttpReply.error(406, null, "The response can be " + String.join(" or ", mediaTypes) + ".");
        }
        // Browsers and probes add their own parameters to the routes that are open to all.
        RequestFields query = RequestFields.ofUrl(needsToken ? call.query() : Map.of(), inBody ? List.of() : fields);
        Object result = action.run(
                RequestFields.ofUrl(segments, List.copyOf(segments.keySet())),
                inBody ? RequestFields.ofBody(call, fields) : query);
        return result instanceof HttpReply reply ? reply : new HttpReply(200, type, Json.write(result) + "\n");
    }
}
