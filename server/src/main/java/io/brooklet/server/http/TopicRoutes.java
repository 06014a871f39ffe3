package io.brooklet.server.http;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.server.control.Operator;
import io.brooklet.server.inspect.PartitionDetail;
import io.brooklet.server.inspect.SettingDetail;
import io.brooklet.server.inspect.TopicSummary;
import io.brooklet.server.node.Plan;
import io.brooklet.server.settings.BrokerSettings;
import java.util.List;
import java.util.Map;

/** The routes that list, create, change and delete topics. */
record TopicRoutes(Operator operator) {
    List<Route> all() {
        return List.of(
                Route.get("/topics", List.of("internal"), (path, query) -> list(query.flag("internal"))),
                Route.command("/topics", List.of("name", "partitions", "settings"), (path, body) -> create(body)),
                Route.get("/topics/{topic}", List.of(), (path, query) -> describe(path.text("topic"))),
                Route.delete("/topics/{topic}", (path, query) -> {
                    operator.deleteTopic(path.text("topic"));
                    return Route.DONE;
                }),
                Route.command(
                        "/topics/{topic}/settings",
                        List.of("settings"),
                        (path, body) -> operator.configureTopic(path.text("topic"), body.textsOrNulls("settings"))),
                Route.get(
                        "/topics/{topic}/partitions",
                        List.of("partition", "limit"),
                        (path, query) -> partitions(path.text("topic"), query)),
                Route.command(
                        "/topics/{topic}/partitions",
                        List.of("partitions"),
                        (path, body) -> operator.growTopic(path.text("topic"), body.integer("partitions", 1))));
    }

    private Object list(boolean withInternal) {
        return operator.look(node -> Map.of(
                "topics",
                node.partitions().all().stream()
                        .filter(hosted ->
                                withInternal || !Topic.isInternal(hosted.topic().name()))
                        .map(hosted -> TopicSummary.of(hosted, node.partitions().settings()))
                        .toList()));
    }

    private Object partitions(String name, Fields query) {
        int first = query.has("partition") ? query.integer("partition", 0) : 0;
        int limit = query.has("limit") ? query.integer("limit", 1) : Integer.MAX_VALUE;
        return operator.lookAtTopic(
                name, hosted -> Map.of("partitions", PartitionDetail.of(operator.node(), hosted, first, limit)));
    }

    private void create(Fields body) {
        operator.createTopic(new Plan.WantedTopic(
                body.text("name"),
                body.has("partitions") ? body.integer("partitions", 1) : Plan.DEFAULT_PARTITIONS,
                body.optional("settings", body::texts).orElse(Map.of())));
    }

    private Object describe(String name) {
        return operator.lookAtTopic(name, hosted -> {
            BrokerSettings broker = operator.node().partitions().settings();
            return Map.of(
                    "topic", TopicSummary.of(hosted, broker), "settings", SettingDetail.of(hosted.topic(), broker));
        });
    }
}
