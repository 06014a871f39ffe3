package io.brooklet.server.control;

import static java.util.Objects.requireNonNull;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.server.node.Node;
import io.brooklet.server.node.Plan;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.TopicSettings;
import io.brooklet.server.topic.Controller;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds and changes topics, with errors in a person's terms. */
record Topics(Node node) {
    HostedTopic find(String name) {
        if (node.partitions().find(name) instanceof Result.Ok<HostedTopic> found) {
            return found.value();
        }
        throw ControlException.unknown(
                "topic", "There is no topic " + Printable.of(name) + ControlException.guess(name, names()));
    }

    static Partition partition(HostedTopic hosted, int index) {
        Result<Partition> partition = hosted.replica(index);
        if (!hosted.topic().hasPartition(index)) {
            throw ControlException.unknown("partition", requireNonNull(partition.errorMessage()));
        }
        return Outcomes.valueOf(partition);
    }

    /** By name, without the internal ones. */
    List<HostedTopic> all() {
        return node.partitions().all().stream()
                .filter(hosted -> !Topic.isInternal(hosted.topic().name()))
                .toList();
    }

    List<String> names() {
        return all().stream().map(hosted -> hosted.topic().name()).toList();
    }

    void create(Plan.WantedTopic wanted) {
        requireSuccess(submit(wanted), "name");
    }

    void createIfAbsent(String name) {
        Result<Topic> result = submit(new Plan.WantedTopic(name, Plan.DEFAULT_PARTITIONS, Map.of()));
        if (result.errorCode() != ErrorCode.TOPIC_ALREADY_EXISTS) {
            requireSuccess(result, "topic");
        }
    }

    void delete(String name) {
        find(name);
        if (!node.partitions().settings().flag(BrokerSetting.DELETE_TOPIC_ENABLE)) {
            throw ControlException.unable("Topics cannot be deleted, because delete.topic.enable is false.");
        }
        change(name, (machine, step, topic) -> machine.delete(step, topic));
        Outcomes.of(node.groups().dropOffsetsOfDeletedTopics());
        Outcomes.of(node.delivery().dropDeletedTopics());
    }

    void grow(String name, int partitionCount) {
        find(name);
        change(name, (machine, step, topic) -> machine.grow(step, topic, partitionCount, false));
    }

    /** A setting whose value is null goes back to the broker's default. Those that are not named stay. */
    void configure(String name, Map<String, @Nullable String> changes) {
        find(name);
        for (String key : changes.keySet()) {
            requireSuccess(Result.unless(TopicSettings.refusalOfName(key), key), "settings");
        }
        node.controller().warnOfSettings(change(name, (machine, step, topic) -> {
            var wanted = new HashMap<>(topic.settings());
            changes.forEach((key, value) -> wanted.compute(key, (same, old) -> value));
            return TopicSettings.validateChange(
                            topic.settings(), wanted, node.partitions().settings())
                    .map(valid -> machine.configure(step, topic, valid));
        }));
    }

    private Topic change(String name, Controller.Change<Topic, Topic> change) {
        Result<Topic> result = Outcomes.of(node.controller()
                        .<String, Topic>each(
                                List.of(name),
                                (machine, step, same) ->
                                        machine.find(name).flatMap(topic -> change.apply(machine, step, topic))))
                .get(0);
        requireSuccess(result, "topic");
        return Outcomes.valueOf(result);
    }

    private Result<Topic> submit(Plan.WantedTopic wanted) {
        Controller controller = node.controller();
        return Outcomes.of(controller.create(
                        List.of(controller.newTopic(wanted.name(), wanted.partitionCount(), -1, wanted.settings())),
                        false))
                .get(0);
    }

    private static void requireSuccess(Result<?> result, String nameField) {
        if (result instanceof Result.Failed<?> failed) {
            String message = failed.failure().message();
            throw switch (failed.errorCode()) {
                case INVALID_TOPIC_EXCEPTION, INVALID_REQUEST -> ControlException.invalid(nameField, message);
                case INVALID_PARTITIONS, POLICY_VIOLATION -> ControlException.invalid("partitions", message);
                case INVALID_CONFIG -> ControlException.invalid("settings", message);
                default -> ControlException.unable(message);
            };
        }
    }
}
