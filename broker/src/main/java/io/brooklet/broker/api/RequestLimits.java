package io.brooklet.broker.api;

import io.brooklet.broker.request.Request;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.ConsumerGroupDescribeRequest;
import io.brooklet.wire.api.DeleteAclsRequest;
import io.brooklet.wire.api.DescribeConfigsRequest;
import io.brooklet.wire.api.DescribeGroupsRequest;
import io.brooklet.wire.api.DescribeProducersRequest;
import io.brooklet.wire.api.DescribeShareGroupOffsetsRequest;
import io.brooklet.wire.api.DescribeTransactionsRequest;
import io.brooklet.wire.api.OffsetFetchRequest;
import io.brooklet.wire.api.ShareGroupDescribeRequest;
import io.brooklet.wire.api.StreamsGroupDescribeRequest;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rejects a small request whose response would exhaust the heap. In APIs where one name can produce a large response,
 * only a few names may be repeated, so a response cannot be much larger than the state that the broker holds.
 */
final class RequestLimits {
    private static final int MAX_REPEATS = 16;

    /** Every name is a valid group with default settings, so even distinct names can produce a huge response. */
    private static final int MAX_CONFIG_RESOURCES = Request.MAX_ELEMENTS / 6;

    private RequestLimits() {}

    /** Describes the limit that the request exceeds, in words that follow the API's name, or returns null. */
    static @Nullable String excessOf(ApiKey api, Message body) {
        List<?> names = namesIn(api, body);
        if (api == ApiKey.DESCRIBE_CONFIGS && names.size() > MAX_CONFIG_RESOURCES) {
            return "names more than " + MAX_CONFIG_RESOURCES
                    + " resources: ask for fewer at once, or give the broker a larger heap";
        }
        return names.size() > MAX_REPEATS && names.size() - new HashSet<>(names).size() > MAX_REPEATS
                ? "has more than " + MAX_REPEATS + " repeated names: ask about each thing once"
                : null;
    }

    private static List<?> namesIn(ApiKey api, Message body) {
        return switch (api) {
            case DESCRIBE_CONFIGS ->
                ((DescribeConfigsRequest) body)
                        .resources().stream()
                                .map(each -> each.resourceType() + ":" + each.resourceName())
                                .toList();
            case OFFSET_FETCH ->
                ((OffsetFetchRequest) body)
                        .groups().stream()
                                .filter(each -> each.topics() == null)
                                .map(each -> each.groupId())
                                .toList();
            case DESCRIBE_SHARE_GROUP_OFFSETS ->
                ((DescribeShareGroupOffsetsRequest) body)
                        .groups().stream()
                                .filter(each -> each.topics() == null)
                                .map(each -> each.groupId())
                                .toList();
            case DESCRIBE_GROUPS -> ((DescribeGroupsRequest) body).groups();
            case CONSUMER_GROUP_DESCRIBE -> ((ConsumerGroupDescribeRequest) body).groupIds();
            case STREAMS_GROUP_DESCRIBE -> ((StreamsGroupDescribeRequest) body).groupIds();
            case SHARE_GROUP_DESCRIBE -> ((ShareGroupDescribeRequest) body).groupIds();
            case DESCRIBE_TRANSACTIONS -> ((DescribeTransactionsRequest) body).transactionalIds();
            case DESCRIBE_PRODUCERS ->
                ((DescribeProducersRequest) body)
                        .topics().stream()
                                .flatMap(topic -> topic.partitionIndexes().stream()
                                        .map(index -> new TopicPartition(topic.name(), index)))
                                .toList();
            case DELETE_ACLS -> ((DeleteAclsRequest) body).filters();
            default -> List.of();
        };
    }
}
