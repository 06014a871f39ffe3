package io.brooklet.server.http;

import io.brooklet.server.control.ControlException;
import io.brooklet.server.control.Operator;
import io.brooklet.server.inspect.BrokerDetail;
import io.brooklet.server.inspect.ClientDetail;
import io.brooklet.server.inspect.ClientSummary;
import io.brooklet.server.inspect.ClusterDetail;
import io.brooklet.server.inspect.OpenTransaction;
import io.brooklet.server.metrics.Metrics;
import io.brooklet.server.network.HttpAnswer;
import io.brooklet.server.node.Host;
import io.brooklet.server.node.Node;
import io.brooklet.server.traffic.ConnectionView;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The routes about the broker as a whole, its clients and their transactions. */
record BrokerRoutes(Operator operator) {
    List<Route> all() {
        Host host = operator.host();
        List<String> none = List.of();
        return List.of(
                new Route("GET", Routes.HEALTH, none, (path, query) -> health(host)),
                new Route(
                        "GET",
                        "/metrics",
                        none,
                        (path, query) -> new HttpAnswer(200, Metrics.CONTENT_TYPE, Metrics.scrape(host))),
                Route.get("/openapi.yaml", none, (path, query) -> Resources.description()),
                Route.get("/broker", none, (path, query) -> BrokerDetail.of(host)),
                Route.get("/cluster", none, (path, query) -> operator.look(ClusterDetail::of)),
                Route.command("/cluster/groups/{name}/lead", none, (path, body) -> operator.lead(path.text("name"))),
                Route.get(
                        "/transactions",
                        none,
                        (path, query) -> Map.of(
                                "transactions",
                                operator.ask(node -> OpenTransaction.all(node.transactions(), host.clock())))),
                Route.get(
                        "/clients",
                        none,
                        (path, query) -> Map.of(
                                "clients",
                                host.traffic().connections().stream()
                                        .map(ClientSummary::of)
                                        .toList())),
                Route.get("/clients/{id}", none, (path, query) -> client(path.number("id", 0, Long.MAX_VALUE))));
    }

    private static HttpAnswer health(Host host) {
        Node node = host.node();
        String problem = node == null ? "The broker has stopped." : node.storageProblem();
        return problem == null
                ? Json.answer(200, Map.of("status", "up"))
                : Json.answer(503, new TreeMap<>(Map.of("status", "down", "reason", problem)));
    }

    private Object client(long id) {
        ConnectionView view = operator.host().traffic().connection(id);
        if (view == null) {
            throw ControlException.unknown("id", "There is no connection " + id + ". Closed ones are soon forgotten.");
        }
        return ClientDetail.of(view);
    }
}
