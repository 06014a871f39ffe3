package io.brooklet.server.api.admin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.metadata.MetadataMachine;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Repeats;
import io.brooklet.server.api.Request;
import io.brooklet.server.node.Machines;
import io.brooklet.server.security.Access;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.topic.Controller;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.DeleteTopicsRequest;
import io.brooklet.wire.api.DeleteTopicsRequest.DeleteTopicState;
import io.brooklet.wire.api.DeleteTopicsResponse;
import io.brooklet.wire.api.DeleteTopicsResponse.DeletableTopicResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** DeleteTopics, versions 0 to 6. Groups' offsets and positions in a topic go with it. Unlike Kafka, it keeps the internal topics. */
public record DeleteTopicsHandler(Controller controller, Machines machines, BrokerSettings settings)
        implements Handler<DeleteTopicsRequest> {
    private static final int FIRST_VERSION_THAT_KNOWS_DISABLED = 3;

    @Override
    public CompletableFuture<DeleteTopicsResponse> handle(Request request, DeleteTopicsRequest deletion) {
        List<DeleteTopicState> named = Stream.concat(
                        deletion.topics().stream(),
                        deletion.topicNames().stream().map(DeleteTopicState.DEFAULT::withName))
                .toList();
        Set<DeleteTopicState> repeated = Repeats.among(named);
        List<DeleteTopicState> wanted = Repeats.firstOfEach(named, topic -> topic);
        if (!settings.flag(BrokerSetting.DELETE_TOPIC_ENABLE)) {
            ErrorCode error = request.version() < FIRST_VERSION_THAT_KNOWS_DISABLED
                    ? ErrorCode.INVALID_REQUEST
                    : ErrorCode.TOPIC_DELETION_DISABLED;
            return completedFuture(respond(
                    wanted, Collections.nCopies(wanted.size(), Result.failed(error, "delete.topic.enable is false."))));
        }
        return controller
                .<DeleteTopicState, Topic>each(
                        wanted,
                        (machine, step, item) -> repeated.contains(item)
                                ? Repeats.refusal()
                                : find(request.access(), machine, item).flatMap(topic -> machine.delete(step, topic)))
                .thenCompose(results -> {
                    results.forEach(result -> request.countMutations(result.fold(Topic::partitionCount, failure -> 0)));
                    return machines.dropDeletedTopics().thenApply(dropped -> respond(wanted, results));
                });
    }

    private static Result<Topic> find(Access access, MetadataMachine machine, DeleteTopicState topic) {
        if ((topic.name() == null) == topic.topicId().isZero()) {
            return Result.failed(ErrorCode.INVALID_REQUEST, "Give either a topic's name or its id.");
        }
        Result<Topic> found = topic.name() != null ? machine.find(topic.name()) : machine.find(topic.topicId());
        if (access.mayOnCluster(Operation.DELETE)) {
            return found;
        }
        return topic.name() != null && !access.mayDescribe(topic.name())
                ? Access.refusal(ErrorCode.TOPIC_AUTHORIZATION_FAILED)
                : found.flatMap(known -> Access.unless(access.toTopic(Operation.DELETE, known.name()), found));
    }

    private static DeleteTopicsResponse respond(List<DeleteTopicState> wanted, List<Result<Topic>> results) {
        var reports = new ArrayList<DeletableTopicResult>();
        for (int i = 0; i < wanted.size(); i++) {
            DeleteTopicState asked = wanted.get(i);
            reports.add(results.get(i)
                    .fold(
                            topic -> new DeletableTopicResult(topic.name(), topic.id(), ErrorCode.NONE, null),
                            failure -> new DeletableTopicResult(
                                    asked.name(), asked.topicId(), failure.code(), failure.message())));
        }
        return DeleteTopicsResponse.DEFAULT.withResponses(reports);
    }
}
