package io.brooklet.compat.differential;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.message.ApiMessageType;
import org.apache.kafka.common.protocol.Errors;

/**
 * A response as values by path, such as {@code Topics[$t0].Partitions[1].ErrorCode}, without what two brokers may
 * differ in: ids, ports, times, wording, the order of a set, and what other runs have left.
 */
final class ResponseFields {
    private static final Pattern IGNORED = Pattern.compile(
            ".*Message|Documentation|StatusDetail|Port|ClusterId|LogDir|TotalBytes|UsableBytes|FinalizedFeaturesEpoch");
    private static final Pattern OF_THE_METADATA_LOG =
            Pattern.compile("HighWatermark|LogEndOffset|LeaderEpoch|ReplicaDirectoryId");
    private static final Pattern ORDERED = Pattern.compile("ReplicaNodes|Replicas");
    private static final Pattern RUN = Pattern.compile("run\\d+_");
    private static final Pattern GENERATED_MEMBER_ID =
            Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}$");

    /** The fields that tell an array's elements apart. An element with none is known by its position. */
    private static final List<String> KEYS = List.of(
            "Name",
            "Topic",
            "TopicName",
            "TopicId",
            "Partition",
            "PartitionIndex",
            "PartitionId",
            "Index",
            "GroupId",
            "MemberId",
            "TransactionalId",
            "ProducerId",
            "ResourceName",
            "ResourceType",
            "PatternType",
            "Principal",
            "Operation",
            "PermissionType",
            "User",
            "Mechanism",
            "Key",
            "ApiKey",
            "NodeId",
            "BrokerId",
            "SubtopologyId",
            "StatusCode",
            "EntityType",
            "EntityName",
            "Feature",
            "BaseOffset",
            "FirstOffset");

    private static final long RECENT_MS = Duration.ofHours(12).toMillis();

    private final Map<String, String> values = new LinkedHashMap<>();
    private final Step step;
    private final Bindings bindings;

    private ResponseFields(Step step, Bindings bindings) {
        this.step = step;
        this.bindings = bindings;
    }

    static Map<String, String> of(Step step, JsonNode response, Bindings bindings) {
        var fields = new ResponseFields(step, bindings);
        fields.values.put(BrokerSession.OUTCOME, "responded");
        fields.struct("", response);
        return fields.values;
    }

    private void struct(String path, JsonNode struct) {
        struct.forEachEntry((name, value) -> {
            boolean ofTheMetadataLog = step.api() == ApiMessageType.DESCRIBE_QUORUM
                    && OF_THE_METADATA_LOG.matcher(name).matches();
            if (ofTheMetadataLog || IGNORED.matcher(name).matches()) {
                return;
            }
            if (value.isObject()) {
                values.put(path + name, "present");
                struct(path + name + ".", value);
            } else if (value.isArray()) {
                array(path + name, name, value);
            } else {
                values.put(path + name, scalar(name, value));
            }
        });
    }

    private void array(String path, String name, JsonNode array) {
        if (!array.path(0).isObject()) {
            Stream<String> elements = array.valueStream().map(element -> scalar(name, element));
            values.put(
                    path,
                    (ORDERED.matcher(name).matches() ? elements : elements.sorted())
                            .toList()
                            .toString());
            return;
        }
        values.put(path, "[]");
        var taken = new HashMap<String, Integer>();
        for (JsonNode element : array) {
            if (!isOfAnotherRun(element)) {
                String key = keyOf(element);
                int earlier = taken.merge(key, 1, Integer::sum) - 1;
                String elementPath = path + "[" + key + (earlier > 0 ? "#" + earlier : "") + "]";
                values.put(elementPath, "present");
                struct(elementPath + ".", element);
            }
        }
    }

    private String keyOf(JsonNode element) {
        if (element.has("Entity")) {
            return element.get("Entity").valueStream().map(this::keyOf).sorted().collect(Collectors.joining(","));
        }
        if (element.has("ActivePartitions")) {
            return scalar("Host", element.path("UserEndpoint").path("Host"));
        }
        // In a Produce response the offset is a result.
        return KEYS.stream()
                .filter(key -> element.has(key) && !(key.equals("BaseOffset") && element.has("Index")))
                .filter(key -> !(key.equals("NodeId") && element.has("Key")))
                .filter(key ->
                        !(key.equals("TopicId") && (element.path("Name").isTextual() || element.has("TopicName"))))
                .map(key -> scalar(key, element.get(key)))
                .collect(Collectors.joining(","));
    }

    private boolean isOfAnotherRun(JsonNode element) {
        Stream<JsonNode> names =
                Stream.concat(element.valueStream(), element.path("Entity").findValues("EntityName").stream());
        return names.flatMap(value -> RUN.matcher(value.asText()).results())
                .anyMatch(run -> !run.group().equals(bindings.prefix()));
    }

    private String scalar(String name, JsonNode value) {
        if (name.endsWith("ErrorCode")) {
            return Errors.forCode(value.shortValue()).name();
        }
        if (value.isNumber() && Math.abs(value.asLong() - System.currentTimeMillis()) < RECENT_MS) {
            return "now";
        }
        if (name.equals("TopicId")
                && !value.asText().endsWith("AAAAAAAA")
                && bindings.label(name, value.asText()).equals(value.asText())) {
            return "id of no topic";
        }
        String text = GENERATED_MEMBER_ID
                .matcher(bindings.label(name, value.asText()))
                .replaceAll("UUID")
                .replace('\0', '.');
        return text.isEmpty() ? "''" : text;
    }
}
