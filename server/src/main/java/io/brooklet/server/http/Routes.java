package io.brooklet.server.http;

import static java.util.Objects.requireNonNull;

import io.brooklet.server.control.ControlException;
import io.brooklet.server.control.Controls;
import io.brooklet.server.control.Operator;
import io.brooklet.server.network.HttpAnswer;
import io.brooklet.server.network.HttpCall;
import io.brooklet.wire.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All the routes, and the choice among them. */
final class Routes {
    static final String HEALTH = "/health";

    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);

    private final List<Route> all = new ArrayList<>();
    private final boolean hasControls;

    Routes(Operator operator, @Nullable Controls controls) {
        hasControls = controls != null;
        all.addAll(new BrokerRoutes(operator).all());
        all.addAll(new TopicRoutes(operator).all());
        all.addAll(new RecordRoutes(operator).all());
        all.addAll(new LogRoutes(operator).all());
        all.addAll(new GroupRoutes(operator).all());
        if (controls != null) {
            all.addAll(new ControlRoutes(controls).all());
            all.addAll(new FaultRoutes(controls.faults()).all());
        }
    }

    List<Route> all() {
        return all;
    }

    HttpAnswer answer(HttpCall call, Guard guard) {
        try {
            // The codec leaves out the body of an answer to HEAD.
            String method = call.method().equals("HEAD") ? "GET" : call.method();
            HttpAnswer file = method.equals("GET") ? Resources.ofConsole(call.path()) : null;
            HttpAnswer refusal = guard.refusalOf(
                    call.credentials(), file != null || pathOf(call).equals(HEALTH));
            if (refusal != null) {
                return refusal;
            }
            return file != null ? file : route(method, call);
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

    private HttpAnswer route(String method, HttpCall call) throws InterruptedException {
        var otherMethods = new ArrayList<String>();
        for (Route route : all) {
            Map<String, String> segments = route.match(call.path());
            if (segments != null && route.method().equals(method)) {
                return route.answer(call, segments);
            }
            if (segments != null) {
                otherMethods.add(route.method());
            }
        }
        String path = Printable.of(pathOf(call));
        if (!otherMethods.isEmpty()) {
            return refusal(405, null, path + " takes " + String.join(" or ", otherMethods) + ".");
        }
        return refusal(
                404,
                null,
                "There is no route " + path + ": see /api/v1/openapi.yaml."
                        + (hasControls ? "" : " The test controls need brooklet.test.controls=true."));
    }

    static String pathOf(HttpCall call) {
        return "/" + String.join("/", call.path());
    }
}
