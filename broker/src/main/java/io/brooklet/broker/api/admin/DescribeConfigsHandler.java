package io.brooklet.broker.api.admin;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.security.ClientAuthorization;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.Cordon;
import io.brooklet.broker.settings.Feature;
import io.brooklet.broker.settings.GroupConfigs;
import io.brooklet.broker.settings.SettingValue;
import io.brooklet.broker.settings.SettingValue.Resolved;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.DescribeConfigsRequest;
import io.brooklet.wire.api.DescribeConfigsRequest.DescribeConfigsResource;
import io.brooklet.wire.api.DescribeConfigsResponse;
import io.brooklet.wire.api.DescribeConfigsResponse.DescribeConfigsResourceResult;
import io.brooklet.wire.api.DescribeConfigsResponse.DescribeConfigsResult;
import io.brooklet.wire.api.DescribeConfigsResponse.DescribeConfigsSynonym;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DescribeConfigs, versions 0 to 4, for topics, groups, this broker and its loggers. */
public record DescribeConfigsHandler(
        ClusterView cluster, Partitions partitions, GroupConfigs groups, BrokerSettings settings)
        implements ApiHandler.Immediate<DescribeConfigsRequest> {
    static final byte TOPIC = 2;
    static final byte BROKER = 4;
    static final byte BROKER_LOGGER = 8;
    static final byte CLIENT_METRICS = 16;
    static final byte GROUP = 32;
    static final Failure UNKNOWN_RESOURCE = new Failure(
            ErrorCode.INVALID_REQUEST, "Brooklet has settings only for topics, groups, brokers and loggers.");
    static final Failure UNNAMED_GROUP = new Failure(
            ErrorCode.INVALID_REQUEST, "Name a group. The defaults for all groups are settings of the broker.");

    /** Null if the name is this broker's id. */
    static @Nullable Failure unlessThisBroker(String name, BrokerSettings settings) {
        return name.equals(Integer.toString(settings.nodeId()))
                ? null
                : new Failure(
                        ErrorCode.INVALID_REQUEST,
                        "This is broker " + settings.nodeId() + ", not " + Printable.of(name) + ".");
    }

    /** They came to Kafka with the feature. */
    static boolean hasGroupSettings(BrokerSettings settings) {
        return settings.release().feature(Feature.GROUP) != null;
    }

    @Override
    public DescribeConfigsResponse answer(Request request, DescribeConfigsRequest query) {
        // As in Kafka, one resource of an unknown type fails them all.
        if (!query.resources().stream()
                .map(DescribeConfigsResource::resourceType)
                .allMatch(this::isOfRelease)) {
            return errorResponse(query, ErrorCode.INVALID_REQUEST);
        }
        return DescribeConfigsResponse.DEFAULT.withResults(query.resources().stream()
                .map(resource -> describe(request, resource, query))
                .toList());
    }

    @Override
    public DescribeConfigsResponse errorResponse(DescribeConfigsRequest query, ErrorCode error) {
        return DescribeConfigsResponse.DEFAULT.withResults(Lists.map(
                query.resources(),
                resource -> new DescribeConfigsResult(
                        error, null, resource.resourceType(), resource.resourceName(), List.of())));
    }

    private boolean isOfRelease(byte type) {
        return type == GROUP
                ? hasGroupSettings(settings)
                : List.of(TOPIC, BROKER, BROKER_LOGGER, CLIENT_METRICS).contains(type);
    }

    private DescribeConfigsResult describe(
            Request request, DescribeConfigsResource resource, DescribeConfigsRequest query) {
        Result<List<Resolved>> found = ClientAuthorization.unless(
                ConfigAuthorization.to(
                        AclOperation.DESCRIBE_CONFIGS,
                        resource.resourceType(),
                        resource.resourceName(),
                        request.access()),
                asksForCordon(resource)
                        ? Result.ok(List.of(Cordon.describe(resource.resourceName(), settings)))
                        : settingsOf(resource.resourceType(), resource.resourceName(), request));
        List<String> keys = requireNonNullElse(resource.configurationKeys(), List.of());
        List<DescribeConfigsResourceResult> entries = found.fold(all -> all, failure -> List.<Resolved>of()).stream()
                .filter(each -> keys.isEmpty() || keys.contains(each.setting().name()))
                .map(each -> entry(
                        each,
                        resource.resourceType() == BROKER
                                && !isDynamic(each.setting().name()),
                        query))
                .toList();
        return new DescribeConfigsResult(
                found.errorCode(), found.errorMessage(), resource.resourceType(), resource.resourceName(), entries);
    }

    private boolean asksForCordon(DescribeConfigsResource resource) {
        return settings.isCluster()
                && resource.resourceType() == BROKER
                && List.of(Cordon.KEY).equals(resource.configurationKeys())
                && cluster.leadership().nodeIds().stream()
                        .map(Object::toString)
                        .anyMatch(resource.resourceName()::equals);
    }

    private boolean isDynamic(String name) {
        return BrokerSettings.isDynamic(name) || (settings.isCluster() && name.equals(Cordon.KEY));
    }

    private Result<List<Resolved>> settingsOf(byte type, String name, Request request) {
        if (type == TOPIC) {
            return partitions
                    .findValid(name)
                    .map(hosted -> new TopicSettings(hosted.topic().settings(), settings).describe());
        }
        if (type == BROKER_LOGGER) {
            return Result.unless(unlessThisBroker(name, settings), BrokerLoggers.describe());
        }
        if (type == GROUP) {
            return name.isEmpty()
                    ? Result.failed(UNNAMED_GROUP)
                    : Result.ok(groups.of(name).describe());
        }
        if (type != BROKER) {
            return Result.failed(UNKNOWN_RESOURCE);
        }
        if (name.isEmpty()) {
            return Result.ok(settings.describeCluster());
        }
        return Result.unless(unlessThisBroker(name, settings), settings.describeServedOn(ownPort(request)));
    }

    private int ownPort(Request request) {
        return cluster.nodesFor(request).stream()
                .filter(node -> node.id() == settings.nodeId())
                .mapToInt(ClusterView.BrokerEndpoint::port)
                .findAny()
                .orElse(0);
    }

    private static DescribeConfigsResourceResult entry(
            Resolved resolved, boolean readOnly, DescribeConfigsRequest query) {
        List<SettingValue> synonyms = query.includeSynonyms() ? resolved.candidates() : List.of();
        return DescribeConfigsResourceResult.DEFAULT
                .withName(resolved.setting().name())
                .withValue(resolved.value())
                .withReadOnly(readOnly)
                .withIsSensitive(
                        resolved.setting().isSecret() && resolved.source() != SettingValue.Source.BROKER_LOGGER)
                .withIsDefault(resolved.source() == SettingValue.Source.DEFAULT)
                .withConfigSource(resolved.source().id())
                .withSynonyms(synonyms.stream()
                        .map(each -> new DescribeConfigsSynonym(
                                each.name(), each.value(), each.source().id()))
                        .toList())
                .withConfigType(resolved.setting().type().kind().id())
                .withDocumentation(
                        query.includeDocumentation() ? resolved.setting().documentation() : null);
    }
}
