package io.brooklet.server.http;

import io.brooklet.server.control.ControlException;
import io.brooklet.server.control.OffsetReset;
import io.brooklet.server.control.Operator;
import io.brooklet.server.inspect.GroupDetail;
import io.brooklet.server.inspect.GroupLag;
import io.brooklet.server.inspect.Place;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.wire.Printable;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The routes for groups of every kind. */
record GroupRoutes(Operator operator) {
    private static final List<String> RESET_FIELDS =
            List.of("topic", "partition", "to", "offset", "timestamp", "offsets", "dryRun");

    List<Route> all() {
        return List.of(
                Route.get("/groups", List.of(), (path, query) -> list()),
                Route.get("/groups/{group}", List.of(), (path, query) -> describe(path.text("group"))),
                Route.delete("/groups/{group}", (path, query) -> {
                    operator.deleteGroup(path.text("group"));
                    return Route.DONE;
                }),
                Route.post("/groups/{group}/offsets", RESET_FIELDS, (path, body) -> reset(path.text("group"), body)),
                Route.get(
                        "/topics/{topic}/offsets",
                        List.of("partition", "limit"),
                        (path, query) -> offsetsIn(path.text("topic"), query)));
    }

    private List<GroupLag> groups() throws InterruptedException {
        return GroupLag.ofAll(operator.node()).fold(all -> all, failure -> {
            throw ControlException.unable(failure.message());
        });
    }

    private Object list() throws InterruptedException {
        List<GroupLag> groups = groups();
        return operator.look(node -> {
            var summaries = new ArrayList<GroupDetail.Summary>();
            for (GroupLag group : groups) {
                summaries.add(GroupDetail.Summary.of(group, node.partitions()));
            }
            return Map.of("groups", summaries);
        });
    }

    private Object describe(String id) throws InterruptedException {
        operator.requireCoordinatorOf(id);
        GroupLag group = groups().stream()
                .filter(each -> each.group().id().equals(id))
                .findFirst()
                .orElseThrow(() -> ControlException.unknown("group", "There is no group " + Printable.of(id) + "."));
        Set<TopicPartition> pending =
                operator.pendingCommits(id, group.partitions().keySet());
        return operator.look(node -> GroupDetail.of(group, node.partitions(), pending));
    }

    private Object offsetsIn(String topic, Fields query) throws InterruptedException {
        int first = query.has("partition") ? query.integer("partition", 0) : 0;
        int count = query.has("limit") ? query.integer("limit", 1) : Integer.MAX_VALUE;
        operator.lookAtTopic(topic, HostedTopic::topic); // Refuses one that is missing.
        var offsets = new ArrayList<GroupDetail.Mark>();
        for (GroupLag group : groups()) {
            group.partitions().forEach((id, at) -> {
                if (id.topic().equals(topic)
                        && id.partition() >= first
                        && id.partition() - first < count
                        && at.offset() >= 0) {
                    offsets.add(new GroupDetail.Mark(group.group().id(), id.partition(), at.offset()));
                }
            });
        }
        return Map.of("offsets", offsets);
    }

    private Object reset(String groupId, Fields body) {
        List<OffsetReset.Target> targets = body.has("offsets") ? listedTargets(body) : List.of(targetOf(body));
        var reset = new OffsetReset(targets, /* exact= */ body.has("offsets"), body.flag("dryRun"));
        return Map.of("offsets", operator.resetOffsets(groupId, reset));
    }

    private static List<OffsetReset.Target> listedTargets(Fields body) {
        for (String other : List.of("topic", "partition", "to", "offset", "timestamp")) {
            if (body.has(other)) {
                throw body.mustBe(other, "left out if offsets is given");
            }
        }
        var targets = new LinkedHashMap<TopicPartition, OffsetReset.Target>();
        for (Fields each : body.objects("offsets", List.of("topic", "partition", "offset"))) {
            var id = new TopicPartition(each.text("topic"), each.integer("partition", 0));
            var place = new Place.Offset(each.number("offset", 0, Long.MAX_VALUE));
            if (targets.put(id, new OffsetReset.Target(id.topic(), id.partition(), place)) != null) {
                throw each.mustBe("partition", "one that has not been named before");
            }
        }
        return List.copyOf(targets.values());
    }

    private static OffsetReset.Target targetOf(Fields body) {
        Optional<Place> exact = LogRoutes.placeOf(body);
        if (exact.isPresent() == body.has("to")) {
            throw body.mustBe("to", "given if and only if offset, timestamp and offsets are left out");
        }
        if (body.has("partition") && !body.has("topic")) {
            throw body.mustBe("topic", "given if partition is");
        }
        return new OffsetReset.Target(
                body.optional("topic", body::text).orElse(null),
                body.has("partition") ? body.integer("partition", 0) : null,
                exact.orElseGet(() ->
                        body.choice("to", "earliest", "latest").equals("latest") ? Place.LATEST : Place.EARLIEST));
    }
}
