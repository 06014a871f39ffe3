package io.brooklet.admin.route;

import io.brooklet.admin.http.RequestFields;
import io.brooklet.admin.http.Route;
import io.brooklet.admin.inspect.GroupDetail;
import io.brooklet.admin.inspect.GroupLag;
import io.brooklet.admin.inspect.LogPosition;
import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.ClusterGroups;
import io.brooklet.admin.operation.OffsetReset;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The routes for groups of every kind. */
record GroupRoutes(AdminOperations operations) {
    private static final List<String> RESET_FIELDS =
            List.of("topic", "partition", "to", "offset", "timestamp", "offsets", "dryRun");

    List<Route> all() {
        return List.of(
                Route.get("/groups", List.of(), (path, query) -> list()),
                Route.get(
                        "/groups/{group}",
                        List.of(),
                        (path, query) -> operations.groups().describe(path.text("group"))),
                Route.delete("/groups/{group}", (path, query) -> {
                    operations.groups().delete(path.text("group"));
                    return Route.DONE;
                }),
                Route.post("/groups/{group}/offsets", RESET_FIELDS, (path, body) -> reset(path.text("group"), body)),
                Route.get(
                        "/topics/{topic}/offsets",
                        List.of("partition", "limit"),
                        (path, query) -> offsetsIn(path.text("topic"), query)));
    }

    public record Groups(List<GroupDetail.Summary> groups, List<?> offline) {}

    public record Offsets(List<GroupDetail.GroupOffset> offsets, List<?> offline) {}

    private Object list() {
        ClusterGroups.Listing<GroupDetail.Summary> groups = operations.groups().summaries();
        return new Groups(groups.items(), groups.offline());
    }

    private Object offsetsIn(String topic, RequestFields query) {
        int first = query.has("partition") ? query.integer("partition", 0) : 0;
        int count = query.has("limit") ? query.integer("limit", 1) : Integer.MAX_VALUE;
        operations.inspectTopic(topic, HostedTopic::topic); // Refuses one that is missing.
        var offsets = new ArrayList<GroupDetail.GroupOffset>();
        ClusterGroups.Listing<GroupView> groups = operations.groups().views();
        for (GroupLag group : operations.groups().lagsOf(groups.items())) {
            group.partitions().forEach((id, at) -> {
                if (id.topic().equals(topic)
                        && id.partition() >= first
                        && id.partition() - first < count
                        && at.offset() >= 0) {
                    offsets.add(new GroupDetail.GroupOffset(group.group().id(), id.partition(), at.offset()));
                }
            });
        }
        return new Offsets(offsets, groups.offline());
    }

    private Object reset(String groupId, RequestFields body) {
        List<OffsetReset.Target> targets = body.has("offsets") ? listedTargets(body) : List.of(targetOf(body));
        var reset = new OffsetReset(targets, /* exact= */ body.has("offsets"), body.flag("dryRun"));
        return Map.of("offsets", operations.groups().resetOffsets(groupId, reset));
    }

    private static List<OffsetReset.Target> listedTargets(RequestFields body) {
        for (String other : List.of("topic", "partition", "to", "offset", "timestamp")) {
            if (body.has(other)) {
                throw body.mustBe(other, "left out if offsets is given");
            }
        }
        var targets = new LinkedHashMap<TopicPartition, OffsetReset.Target>();
        for (RequestFields each : body.objects("offsets", List.of("topic", "partition", "offset"))) {
            var id = new TopicPartition(each.text("topic"), each.integer("partition", 0));
            var place = new LogPosition.Offset(each.number("offset", 0, Long.MAX_VALUE));
            if (targets.put(id, new OffsetReset.Target(id.topic(), id.partition(), place)) != null) {
                throw each.mustBe("partition", "one that has not been named before");
            }
        }
        return List.copyOf(targets.values());
    }

    private static OffsetReset.Target targetOf(RequestFields body) {
        Optional<LogPosition> exact = LogRoutes.placeOf(body);
        if (exact.isPresent() == body.has("to")) {
            throw body.mustBe("to", "given if and only if offset, timestamp and offsets are left out");
        }
        if (body.has("partition") && !body.has("topic")) {
            throw body.mustBe("topic", "given if partition is");
        }
        return new OffsetReset.Target(
                body.optional("topic", body::text).orElse(null),
                body.has("partition") ? body.integer("partition", 0) : null,
                exact.orElseGet(() -> body.choice("to", "earliest", "latest").equals("latest")
                        ? LogPosition.LATEST
                        : LogPosition.EARLIEST));
    }
}
