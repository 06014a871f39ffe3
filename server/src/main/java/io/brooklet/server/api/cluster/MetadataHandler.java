package io.brooklet.server.api.cluster;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.coordinator.policy.ResourceType;
import io.brooklet.server.api.Cluster;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.api.Response;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.topic.Controller;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.MetadataRequest;
import io.brooklet.wire.api.MetadataRequest.MetadataRequestTopic;
import io.brooklet.wire.api.MetadataResponse;
import io.brooklet.wire.api.MetadataResponse.MetadataResponseBroker;
import io.brooklet.wire.api.MetadataResponse.MetadataResponsePartition;
import io.brooklet.wire.api.MetadataResponse.MetadataResponseTopic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Metadata, versions 0 to 13. Unlike Kafka, it describes an auto-created topic in the reply that created it. */
public record MetadataHandler(Cluster cluster, Partitions partitions, Controller controller, BrokerSettings settings)
        implements Handler<MetadataRequest> {
    private static final int FIRST_VERSION_WITH_LOOKUP_BY_ID = 12;

    @Override
    public CompletableFuture<MetadataResponse> handle(Request request, MetadataRequest query) {
        if (!cluster.leadership().seesMajority()) {
            // A client that believed its list of brokers would forget the others, and stay with one that cannot help.
            request.insteadOfReplying(
                    new Response.Disconnect("this node is in touch with no majority", /* wanted= */ true));
            return completedFuture(MetadataResponse.DEFAULT);
        }
        List<MetadataRequestTopic> named = query.topics();
        var topics = new ArrayList<MetadataResponseTopic>();
        // Version 0 has no null list, so there the empty one means every topic.
        if (named == null || (request.version() == 0 && named.isEmpty())) {
            for (HostedTopic topic : partitions.all()) {
                if (request.access().mayDescribe(topic.topic().name())) {
                    topics.add(describe(request, topic, query));
                }
            }
            return completedFuture(respond(request, query, topics));
        }
        var names = new LinkedHashSet<String>();
        var ids = new LinkedHashSet<Uuid>();
        for (MetadataRequestTopic topic : named) {
            if (topic.topicId().isZero() && topic.name() != null) {
                names.add(topic.name());
            } else {
                ids.add(topic.topicId());
            }
        }
        if (ids.isEmpty()) {
            return describeByName(request, names, query).thenApply(described -> respond(request, query, described));
        }
        if (request.version() < FIRST_VERSION_WITH_LOOKUP_BY_ID) {
            named.forEach(topic -> topics.add(refusal(requireNonNullElse(topic.name(), ""), ErrorCode.INVALID_REQUEST)
                    .withTopicId(topic.topicId())));
        } else {
            ids.forEach(id -> topics.add(request.permitted(partitions, Operation.DESCRIBE)
                    .find(id)
                    .fold(
                            topic -> describe(request, topic, query),
                            failure -> refusal(null, failure.code()).withTopicId(id))));
        }
        return completedFuture(respond(request, query, topics));
    }

    private CompletableFuture<List<MetadataResponseTopic>> describeByName(
            Request request, Set<String> names, MetadataRequest query) {
        var errors = new HashMap<String, ErrorCode>();
        var missing = new ArrayList<Controller.NewTopic>();
        if (query.allowAutoTopicCreation() && settings.flag(BrokerSetting.AUTO_CREATE_TOPICS_ENABLE)) {
            for (String name : names) {
                if (partitions.topic(name) != null || Topic.isInternal(name)) {
                    continue;
                }
                if (request.access().mayDescribe(name) && request.access().mayCreate(name)) {
                    missing.add(controller.newTopic(name, -1, -1, Map.of()));
                } else {
                    errors.put(name, ErrorCode.TOPIC_AUTHORIZATION_FAILED);
                }
            }
        }
        if (missing.isEmpty()) {
            return completedFuture(describe(request, names, errors, query));
        }
        return controller.create(missing, false).thenApply(results -> {
            for (int i = 0; i < results.size(); i++) {
                errors.put(missing.get(i).name(), afterCreation(results.get(i).errorCode()));
            }
            return describe(request, names, errors, query);
        });
    }

    /** Clients know only a few errors here, and try again after an unknown topic. */
    private ErrorCode afterCreation(ErrorCode outcome) {
        return switch (outcome) {
            case NONE, TOPIC_ALREADY_EXISTS ->
                settings.flag(BrokerSetting.AUTO_CREATE_READY) ? ErrorCode.NONE : ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
            case INVALID_TOPIC_EXCEPTION -> outcome;
            default -> ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
        };
    }

    private List<MetadataResponseTopic> describe(
            Request request, Set<String> names, Map<String, ErrorCode> errors, MetadataRequest query) {
        var topics = new ArrayList<MetadataResponseTopic>();
        for (String name : names) {
            ErrorCode error = errors.getOrDefault(name, ErrorCode.NONE);
            Result<HostedTopic> found =
                    request.permitted(partitions, Operation.DESCRIBE).findValid(name);
            topics.add(
                    error == ErrorCode.NONE && found instanceof Result.Ok<HostedTopic> topic
                            ? describe(request, topic.value(), query)
                            : refusal(name, error == ErrorCode.NONE ? found.errorCode() : error));
        }
        return topics;
    }

    private MetadataResponseTopic describe(Request request, HostedTopic hosted, MetadataRequest query) {
        Topic topic = hosted.topic();
        var described = new ArrayList<MetadataResponsePartition>();
        for (int index = 0; index < topic.partitionCount(); index++) {
            Placement at = Placement.of(hosted, index, cluster.leadership());
            described.add(new MetadataResponsePartition(
                    at.error(), index, at.leaderId(), at.leaderEpoch(), at.replicas(), at.inSync(), at.offline()));
        }
        int operations = request.access()
                .operationsOn(ResourceType.TOPIC, topic.name(), query.includeTopicAuthorizedOperations());
        return new MetadataResponseTopic(
                ErrorCode.NONE, topic.name(), topic.id(), Topic.isInternal(topic.name()), described, operations);
    }

    private static MetadataResponseTopic refusal(@Nullable String name, ErrorCode error) {
        return MetadataResponseTopic.DEFAULT.withName(name).withErrorCode(error);
    }

    private MetadataResponse respond(Request request, MetadataRequest query, List<MetadataResponseTopic> topics) {
        var brokers = new ArrayList<MetadataResponseBroker>();
        for (Cluster.Reachable node : cluster.nodesFor(request)) {
            brokers.add(new MetadataResponseBroker(node.id(), node.host(), node.port(), node.rack()));
        }

        return MetadataResponse.DEFAULT
                .withBrokers(brokers)
                .withClusterId(cluster.id())
                .withControllerId(cluster.leadership().controllerId())
                .withTopics(topics)
                .withClusterAuthorizedOperations(request.access()
                        .operationsOn(
                                ResourceType.CLUSTER,
                                ResourceType.CLUSTER_NAME,
                                query.includeClusterAuthorizedOperations()));
    }
}
