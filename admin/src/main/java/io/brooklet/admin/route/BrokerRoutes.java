package io.brooklet.admin.route;

import io.brooklet.admin.http.HttpReply;
import io.brooklet.admin.http.Route;
import io.brooklet.admin.inspect.BrokerDetail;
import io.brooklet.admin.inspect.ClientDetail;
import io.brooklet.admin.inspect.ClientSummary;
import io.brooklet.admin.inspect.ClusterDetail;
import io.brooklet.admin.inspect.OpenTransaction;
import io.brooklet.admin.metrics.MetricsScrape;
import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.ClusterGroups;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.broker.node.BrokerInstance;
import io.brooklet.broker.node.BrokerServer;
import io.brooklet.broker.traffic.ConnectionView;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The routes about the broker as a whole, its clients and their transactions. */
record BrokerRoutes(AdminOperations operations) {
    List<Route> all() {
        BrokerInstance instance = operations.instance();
        List<String> none = List.of();
        return List.of(
                Route.of("GET", "/health", none, (path, query) -> health(instance))
                        .withoutToken(),
                Route.of(
                        "GET",
                        "/metrics",
                        none,
                        (path, query) ->
                                new HttpReply(200, MetricsScrape.CONTENT_TYPE, MetricsScrape.scrape(operations))),
                Route.get("/broker", none, (path, query) -> BrokerDetail.of(instance)),
                Route.get(
                        "/cluster",
                        none,
                        (path, query) ->
                                operations.inspect(node -> ClusterDetail.of(node.cluster(), node.partitions()))),
                Route.command("/cluster/groups/{name}/lead", none, (path, body) -> operations.lead(path.text("name"))),
                Route.get("/transactions", none, (path, query) -> transactions()),
                Route.get(
                        "/clients",
                        none,
                        (path, query) -> Map.of(
                                "clients",
                                instance.traffic().connections().stream()
                                        .map(ClientSummary::of)
                                        .toList())),
                Route.get("/clients/{id}", none, (path, query) -> client(path.number("id", 0, Long.MAX_VALUE))));
    }

    private static HttpReply health(BrokerInstance instance) {
        BrokerServer node = instance.node();
        String problem =
                node == null ? "The broker has stopped." : node.storageMonitor().storageProblem();
        return problem == null
                ? HttpReply.json(200, Map.of("status", "up"))
                : HttpReply.json(503, new TreeMap<>(Map.of("status", "down", "reason", problem)));
    }

    public record Transactions(List<OpenTransaction> transactions, List<?> offline) {}

    private Object transactions() {
        ClusterGroups.Listing<OpenTransaction> open = operations.groups().transactions();
        return new Transactions(open.items(), open.offline());
    }

    private Object client(long id) {
        ConnectionView view = operations.instance().traffic().connection(id);
        if (view == null) {
            throw OperationException.unknown(
                    "id", "There is no connection " + id + ". Closed ones are soon forgotten.");
        }
        return ClientDetail.of(view);
    }
}
