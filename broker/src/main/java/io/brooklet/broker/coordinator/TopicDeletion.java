package io.brooklet.broker.coordinator;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** Deletes topics, and then the groups' offsets in them. Unlike Kafka, it refuses to delete an internal topic. */
public record TopicDeletion(Controller controller, Coordinators coordinators, BrokerSettings settings) {
    /** {@code find} turns each item into its topic, or refuses it. It runs on the controller's thread. */
    public <T> CompletableFuture<List<Result<Topic>>> delete(
            List<T> items, BiFunction<MetadataStateMachine, T, Result<Topic>> find) {
        if (!settings.flag(BrokerSetting.DELETE_TOPIC_ENABLE)) {
            return completedFuture(Collections.nCopies(
                    items.size(),
                    Result.failed(
                            ErrorCode.TOPIC_DELETION_DISABLED,
                            "Topics cannot be deleted, because delete.topic.enable is false.")));
        }
        return controller
                .<T, Topic>each(
                        items,
                        (machine, step, item) ->
                                find.apply(machine, item).flatMap(topic -> machine.delete(step, topic)))
                .thenCompose(results -> coordinators.dropDeletedTopics().thenApply(dropped -> results));
    }
}
