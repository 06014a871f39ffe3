package io.brooklet.harness.route;

import io.brooklet.admin.http.Route;
import io.brooklet.harness.control.TestControls;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The HTTP routes that advance time and crash the broker. */
public record ControlRoutes(TestControls controls) {
    /** With the routes for waits, faults, chaos and simulated brokers. */
    public List<Route> all() {
        return Stream.of(
                        own(),
                        new ChaosRoutes(controls).queries(),
                        new ChaosRoutes(controls).commands(),
                        new StateRoutes(controls).all(),
                        new WaitRoutes(controls).all(),
                        new FaultRoutes(controls.faults(), controls.brokers()).all(),
                        new SimulationRoutes(controls.brokers()).all())
                .flatMap(List::stream)
                .toList();
    }

    private List<Route> own() {
        List<String> none = List.of();
        return List.of(
                Route.command("/clock/advance", List.of("by"), (path, body) -> controls.advance(body.duration("by"))),
                Route.get("/clock", none, (path, query) -> clock()),
                Route.command("/topics/{topic}/compact", none, (path, body) -> controls.compact(path.text("topic"))),
                Route.command(
                        "/groups/{group}/expire",
                        List.of("member"),
                        (path, body) -> controls.expireMember(path.text("group"), body.text("member"))),
                Route.command("/disk/fill", none, (path, body) -> controls.setDiskFull(true)),
                Route.command("/disk/free", none, (path, body) -> controls.setDiskFull(false)),
                Route.command("/crash", none, (path, body) -> controls.crash()),
                Route.command("/restart", none, (path, body) -> controls.restart()));
    }

    private Map<String, Long> clock() {
        long advancedMs = controls.advancedMs();
        return Map.of("timestamp", System.currentTimeMillis() + advancedMs, "advancedMs", advancedMs);
    }
}
