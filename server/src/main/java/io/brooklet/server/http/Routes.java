package io.brooklet.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.brooklet.server.control.ControlException;
import io.brooklet.server.control.Controls;
import io.brooklet.server.network.HttpAnswer;
import io.brooklet.server.network.HttpCall;
import io.brooklet.wire.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All the routes, and the choice among them. */
final class Routes {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);

    /** A page in a browser can reach loopback too, and a name that it controls can be made to lead there. */
    private static final Pattern LOCAL_HOST = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:[0-9]+)?");

    private final List<Route> all = new ArrayList<>();
    private final boolean hasControls;

    Routes(@Nullable Controls controls) {
        hasControls = controls != null;
        all.add(new Route(
                "GET",
                "/health",
                List.of(),
                (path, query) -> controls == null || controls.isRunning()
                        ? Map.of("status", "up")
                        : Json.answer(503, Map.of("status", "down"))));
        all.add(Route.get("/openapi.yaml", List.of(), (path, query) -> description()));
        if (controls != null) {
            all.addAll(new ControlRoutes(controls).all());
            all.addAll(new FaultRoutes(controls.faults()).all());
            all.addAll(new TopicRoutes(controls).all());
        }
    }

    List<Route> all() {
        return all;
    }

    HttpAnswer answer(HttpCall call) {
        String host = call.host();
        if (host == null
                || !LOCAL_HOST.matcher(host).matches()
                || (call.origin() != null && !("http://" + host).equals(call.origin()))) {
            return refusal(403, null, "Brooklet takes calls only for localhost, and none from another site's pages.");
        }
        try {
            return route(call);
        } catch (ControlException e) {
            int status = switch (e.kind()) {
                case INVALID -> 400;
                case UNKNOWN -> 404;
                case TIMED_OUT -> 422;
                case UNABLE -> 409;
            };
            return refusal(status, e.field(), requireNonNull(e.getMessage()));
        } catch (InterruptedException e) {
            return refusal(503, null, "The broker is stopping.");
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("An HTTP call failed. This is a bug in Brooklet: please report it.", e);
            return refusal(500, null, "The call failed. The broker's log says why.");
        }
    }

    static HttpAnswer refusal(int status, @Nullable String field, String message) {
        return Json.answer(
                status,
                field == null ? Map.of("error", message) : new TreeMap<>(Map.of("error", message, "field", field)));
    }

    private HttpAnswer route(HttpCall call) throws InterruptedException {
        var otherMethods = new ArrayList<String>();
        for (Route route : all) {
            Map<String, String> segments = route.match(call.path());
            if (segments != null && route.method().equals(call.method())) {
                return route.answer(call, segments);
            }
            if (segments != null) {
                otherMethods.add(route.method());
            }
        }
        String path = Printable.of("/" + String.join("/", call.path()));
        if (!otherMethods.isEmpty()) {
            return refusal(405, null, path + " takes " + String.join(" or ", otherMethods) + ".");
        }
        return refusal(
                404,
                null,
                "There is no route " + path
                        + (hasControls
                                ? ": see /api/v1/openapi.yaml."
                                : ". The test controls need brooklet.test.controls=true."));
    }

    private static HttpAnswer description() {
        try (InputStream in = requireNonNull(Routes.class.getResourceAsStream("openapi.yaml"))) {
            return new HttpAnswer(200, "application/yaml", new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
