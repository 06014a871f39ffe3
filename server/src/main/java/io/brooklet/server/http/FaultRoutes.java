package io.brooklet.server.http;

import static java.util.Objects.requireNonNull;

import io.brooklet.server.control.ControlException;
import io.brooklet.server.control.FaultTerms;
import io.brooklet.server.fault.Effect;
import io.brooklet.server.fault.Faults;
import io.brooklet.server.fault.Rule;
import io.brooklet.wire.Printable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The routes that add, list and remove faults. */
record FaultRoutes(Faults faults) {
    private static final List<String> FIELDS =
            List.of("effect", "error", "delay", "api", "topic", "partition", "clientId", "times");

    List<Route> all() {
        return List.of(
                Route.post("/faults", FIELDS, (path, body) -> describe(add(FaultTerms.check(rule(body))))),
                Route.get(
                        "/faults",
                        List.of(),
                        (path, query) -> Map.of(
                                "faults",
                                faults.all().stream().map(FaultRoutes::describe).toList())),
                Route.delete("/faults", (path, query) -> {
                    faults.clear();
                    return Route.DONE;
                }),
                Route.delete("/faults/{id}", (path, query) -> remove(path.text("id"))));
    }

    private Faults.Active add(Rule rule) {
        try {
            return faults.add(rule);
        } catch (IllegalStateException tooMany) {
            throw ControlException.unable(requireNonNull(tooMany.getMessage()));
        }
    }

    private Object remove(String id) {
        if (!id.matches("[0-9]{1,9}") || !faults.remove(Integer.parseInt(id))) {
            throw ControlException.unknown("id", "There is no fault " + Printable.of(id) + ".");
        }
        return Route.DONE;
    }

    private static Rule rule(Fields body) {
        return new Rule(
                effect(body),
                body.optional("api", body::text).map(FaultTerms::api).orElse(null),
                body.optional("topic", body::text).orElse(null),
                body.has("partition") ? body.integer("partition", 0) : null,
                body.optional("clientId", body::text).orElse(null),
                body.has("times") ? body.integer("times", 1) : null);
    }

    private static Effect effect(Fields body) {
        String kind = body.text("effect");
        Effect effect = switch (kind) {
            case "error" -> FaultTerms.error(body.text("error"));
            case "delay" -> FaultTerms.delay(body.duration("delay"));
            case "disconnect" -> new Effect.Disconnect();
            case "loseReply" -> new Effect.LoseReply();
            default -> throw body.mustBe("effect", "one of error, delay, disconnect and loseReply");
        };
        for (String detail : List.of("error", "delay")) {
            if (body.has(detail) && !kind.equals(detail)) {
                throw body.mustBe(detail, "left out unless the effect is " + detail);
            }
        }
        return effect;
    }

    private static Map<String, Object> describe(Faults.Active fault) {
        return new TreeMap<>(Map.of(
                "id", fault.id(), "rule", fault.rule().toString(), "hits", fault.hits(), "spent", fault.isSpent()));
    }
}
