package io.brooklet.broker.traffic;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.Uuid;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the topics and partitions that a response's errors are about. It goes by the names that the protocol's definitions
 * give to fields, so it serves every API. Only a response that has an error is searched.
 */
public final class TopicErrors {
    static final int MAX_NAMES = 5;

    private static final byte TOPIC_RESOURCE = 2;
    private static final int MAX_TOPIC_LENGTH = 249;
    private static final Set<String> PARTITION_FIELDS = Set.of("index", "partition", "partitionId", "partitionIndex");

    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private final Map<ErrorCode, List<String>> names = new EnumMap<>(ErrorCode.class);
    private final Map<ErrorCode, Integer> omitted = new EnumMap<>(ErrorCode.class);
    private final TopicCatalog topics;

    private TopicErrors(TopicCatalog topics) {
        this.topics = topics;
    }

    /** For each code, such as {@code orders} or {@code orders-0}. After the first few, a last entry counts the rest. */
    public static Map<ErrorCode, List<String>> in(Message response, TopicCatalog topics) {
        var search = new TopicErrors(topics);
        search.visit(response, null);
        search.omitted.forEach((code, count) -> search.namesOf(code).add(count + " more"));
        return search.names;
    }

    private void visit(Object value, @Nullable String outerTopic) {
        if (!(value instanceof Record struct)) {
            return;
        }
        Map<String, Object> fields = fieldsOf(struct);
        String topic = outerTopic != null ? outerTopic : topicOf(struct, fields);
        for (Object field : fields.values()) {
            if (field instanceof List<?> items) {
                items.forEach(item -> visit(item, topic));
            } else if (field instanceof ErrorCode code && code != ErrorCode.NONE && topic != null) {
                add(code, topic + partitionSuffix(fields));
            }
        }
    }

    private void add(ErrorCode code, String name) {
        List<String> own = namesOf(code);
        if (own.size() == MAX_NAMES) {
            omitted.merge(code, 1, Integer::sum);
        } else if (!own.contains(name)) {
            own.add(name);
        }
    }

    private List<String> namesOf(ErrorCode code) {
        return names.computeIfAbsent(code, first -> new ArrayList<>());
    }

    /** An id that no topic has stands for itself. */
    private @Nullable String topicOf(Record struct, Map<String, Object> fields) {
        boolean isTopic = struct.getClass().getSimpleName().contains("Topic");
        boolean isTopicResource = fields.get("resourceType") instanceof Byte type && type == TOPIC_RESOURCE;
        String name = Stream.of(
                        fields.get("topic"),
                        fields.get("topicName"),
                        isTopic ? fields.get("name") : null,
                        isTopicResource ? fields.get("resourceName") : null)
                .filter(field -> field instanceof String text && !text.isEmpty())
                .map(field -> ConnectionTrace.cut(field.toString(), MAX_TOPIC_LENGTH))
                .findFirst()
                .orElse(null);
        if (name == null && fields.get("topicId") instanceof Uuid id && !id.isZero()) {
            Topic topic = topics.topic(id);
            return topic != null ? topic.name() : id.toString();
        }
        return name;
    }

    private static String partitionSuffix(Map<String, Object> fields) {
        return PARTITION_FIELDS.stream()
                .filter(fields::containsKey)
                .map(name -> "-" + fields.get(name))
                .findFirst()
                .orElse("");
    }

    /** Without those that are null. */
    private static Map<String, Object> fieldsOf(Record struct) {
        var fields = new HashMap<String, Object>();
        try {
            for (RecordComponent component : COMPONENTS.get(struct.getClass())) {
                Object value = component.getAccessor().invoke(struct);
                if (value != null) {
                    fields.put(component.getName(), value);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(struct.getClass() + " cannot be read", e);
        }
        return fields;
    }
}
