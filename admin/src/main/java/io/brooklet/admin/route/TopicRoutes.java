package io.brooklet.admin.route;

import static java.util.Objects.requireNonNull;

import io.brooklet.admin.http.RequestFields;
import io.brooklet.admin.http.Route;
import io.brooklet.admin.inspect.LogSummary;
import io.brooklet.admin.inspect.PartitionDetail;
import io.brooklet.admin.inspect.SettingDetail;
import io.brooklet.admin.inspect.TopicSummary;
import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.Answer;
import io.brooklet.admin.operation.LeaderQuery;
import io.brooklet.admin.operation.Leaders;
import io.brooklet.admin.operation.LogQueries;
import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The routes that list, create, change and delete topics. */
record TopicRoutes(AdminOperations operations) {
    List<Route> all() {
        return List.of(
                Route.get("/topics", List.of("internal"), (path, query) -> list(query.flag("internal"))),
                Route.command("/topics", List.of("name", "partitions", "settings"), (path, body) -> create(body)),
                Route.get("/topics/{topic}", List.of(), (path, query) -> describe(path.text("topic"))),
                Route.delete("/topics/{topic}", (path, query) -> {
                    operations.deleteTopic(path.text("topic"));
                    return Route.DONE;
                }),
                Route.command(
                        "/topics/{topic}/settings",
                        List.of("settings"),
                        (path, body) -> operations.configureTopic(path.text("topic"), body.textsOrNulls("settings"))),
                Route.get(
                        "/topics/{topic}/partitions",
                        List.of("partition", "limit"),
                        (path, query) -> partitions(path.text("topic"), query)),
                Route.command(
                        "/topics/{topic}/partitions",
                        List.of("partitions"),
                        (path, body) -> operations.growTopic(path.text("topic"), body.integer("partitions", 1))));
    }

    private Object list(boolean withInternal) {
        return operations.inspect(node -> Map.of(
                "topics",
                summarize(node.partitions().all().stream()
                        .map(HostedTopic::topic)
                        .filter(topic -> withInternal || !TopicSummary.isInternal(topic.name()))
                        .toList())));
    }

    private List<TopicSummary> summarize(List<Topic> topics) {
        Map<TopicPartition, LogSummary> logs = operations
                .leaders()
                .askEach(
                        topics.stream()
                                .flatMap(topic -> Leaders.partitionsOf(topic).stream())
                                .toList(),
                        LogQueries.Summarize::new);
        BrokerSettings broker = operations.node().settings();
        return topics.stream()
                .map(topic -> TopicSummary.of(topic, logs, broker))
                .toList();
    }

    private Object partitions(String name, RequestFields query) {
        int first = query.has("partition") ? query.integer("partition", 0) : 0;
        int limit = query.has("limit") ? query.integer("limit", 1) : Integer.MAX_VALUE;
        return operations.inspectTopic(name, hosted -> {
            List<LogQueries.Summarize> queries = Leaders.partitionsOf(hosted.topic()).stream()
                    .skip(first)
                    .limit(limit)
                    .map(LogQueries.Summarize::new)
                    .toList();
            Map<LeaderQuery<LogSummary>, Answer<LogSummary>> logs =
                    operations.leaders().askAll(queries);
            var details = new ArrayList<PartitionDetail>();
            for (LogQueries.Summarize each : queries) {
                Answer<LogSummary> log = requireNonNull(logs.get(each));
                String error = log.refusal() == null ? null : log.refusal().getMessage();
                details.add(PartitionDetail.of(operations.node().cluster(), each.id(), log.value(), error));
            }
            return Map.of("partitions", details);
        });
    }

    private void create(RequestFields body) {
        operations.createTopic(new BrokerSpec.TopicSpec(
                body.text("name"),
                body.has("partitions") ? body.integer("partitions", 1) : BrokerSpec.DEFAULT_PARTITIONS,
                body.optional("settings", body::texts).orElse(Map.of())));
    }

    private Object describe(String name) {
        return operations.inspectTopic(name, hosted -> {
            BrokerSettings broker = operations.node().settings();
            return Map.of(
                    "topic",
                    summarize(List.of(hosted.topic())).get(0),
                    "settings",
                    SettingDetail.of(hosted.topic(), broker));
        });
    }
}
