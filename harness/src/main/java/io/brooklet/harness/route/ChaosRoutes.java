package io.brooklet.harness.route;

import io.brooklet.admin.http.HttpReply;
import io.brooklet.admin.http.Route;
import io.brooklet.harness.chaos.ChaosRun;
import io.brooklet.harness.chaos.ChaosSettings;
import io.brooklet.harness.control.TestControls;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The HTTP routes for chaos, findings and the report. */
public record ChaosRoutes(TestControls controls) {
    /** The seed is null while chaos is off. */
    public record Status(
            @Nullable Long seed, List<String> kinds, String intensity, long faultCount, List<String> faults) {}

    /** Those that change nothing. A broker with a chaos seed has them even without the test controls. */
    public List<Route> queries() {
        List<String> none = List.of();
        return List.of(
                Route.get("/findings", none, (path, query) -> controls.findings()),
                Route.get("/chaos", none, (path, query) -> status()),
                Route.get("/report", none, (path, query) -> HttpReply.text(200, controls.report())));
    }

    List<Route> commands() {
        return List.of(
                Route.post("/chaos", List.of("seed", "kinds", "intensity"), (path, body) -> {
                    controls.chaos()
                            .start(
                                    body.number("seed", 0, Long.MAX_VALUE),
                                    body.optional("kinds", body::textList).orElse(null),
                                    body.optional("intensity", body::text).orElse(null));
                    return status();
                }),
                Route.delete("/chaos", (path, query) -> {
                    controls.chaos().stop();
                    return Route.DONE;
                }),
                Route.post(
                        "/groups/{group}/kill-point",
                        List.of(),
                        (path, body) -> Map.of("armed", controls.chaos().armKillPoint(path.text("group")))),
                Route.delete("/groups/{group}/kill-point", (path, query) -> {
                    controls.chaos().disarmKillPoint(path.text("group"));
                    return Route.DONE;
                }),
                Route.post(
                        "/await/kill-point",
                        List.of("group", "timeout"),
                        (path, body) -> Map.of(
                                "reached",
                                controls.awaitKillPoint(
                                        body.text("group"),
                                        body.optional("timeout", body::duration).orElse(TestControls.DEFAULT_WAIT)))));
    }

    private Status status() {
        ChaosRun run = controls.chaos().run();
        ChaosSettings settings = run == null ? controls.chaos().defaults() : run.settings();
        return run == null
                ? new Status(null, settings.kinds(), settings.intensity(), 0, List.of())
                : new Status(settings.seed(), settings.kinds(), settings.intensity(), run.faultCount(), run.faults());
    }
}
