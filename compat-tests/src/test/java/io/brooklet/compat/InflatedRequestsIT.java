package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.Frames;
import io.brooklet.compat.harness.WireClient;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.types.BoundField;
import org.apache.kafka.common.protocol.types.Schema;
import org.apache.kafka.common.protocol.types.Struct;
import org.apache.kafka.common.protocol.types.TaggedFields;
import org.apache.kafka.common.protocol.types.Type;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every list of every request in turn has its one element many times over, under ids that are as long as they can be. */
@Tag("full")
class InflatedRequestsIT extends LimitScenario {
    private static final int COPIES = 15_000;
    private static final int ID_LENGTH = 30_000;

    @Test
    void eachIsAnsweredOrRefused() throws Exception {
        start(Map.of());
        var served = wire.call(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class)
                .apiKeys();
        var harmful = new ArrayList<String>();

        for (var each : served) {
            ApiKeys api = ApiKeys.forId(each.apiKey());
            Schema schema = api.messageType.requestSchemas()[each.maxVersion()];
            for (BoundField list : listsIn(schema)) {
                int loggedBefore = broker.output().length();
                Struct body =
                        new Inflation(list, newTopic(1, Map.of()), unique("i".repeat(ID_LENGTH))).fill(schema, false);
                ByteBuffer bytes = ByteBuffer.allocate(body.sizeOf());
                body.writeTo(bytes);
                try (WireClient client = broker.connect()) {
                    client.write(Frames.of(client.header(api.id, each.maxVersion()), bytes.array()));
                    client.awaitDisconnect();
                }
                if (broker.output().indexOf("ERROR", loggedBefore) >= 0) {
                    harmful.add(api.name + " " + list.def.name);
                }
            }
        }

        assertThat(harmful).isEmpty();
        assertAnOrdinaryClientWorks();
    }

    private static List<BoundField> listsIn(Schema schema) {
        var lists = new ArrayList<BoundField>();
        for (BoundField field : schema.fields()) {
            if (field.def.type.isArray()) {
                lists.add(field);
            }
            if (field.def.type.arrayElementType().orElse(field.def.type) instanceof Schema inner) {
                lists.addAll(listsIn(inner));
            }
        }
        return lists;
    }

    private record Inflation(BoundField list, Topic topic, String id) {
        Struct fill(Schema schema, boolean repeated) {
            var struct = new Struct(schema);
            for (BoundField field : schema.fields()) {
                Type element = field.def.type.arrayElementType().orElse(null);
                boolean inflated = field == list;
                struct.set(
                        field,
                        element == null
                                ? value(field.def.type, field.def.name, repeated)
                                : Collections.nCopies(
                                                inflated ? COPIES : 1,
                                                value(element, field.def.name, repeated || inflated))
                                        .toArray());
            }
            return struct;
        }

        private Object value(Type type, String name, boolean repeated) {
            if (type instanceof Schema inner) {
                return fill(inner, repeated);
            }
            if (type instanceof TaggedFields) {
                return new TreeMap<>();
            }
            return switch (type.toString().replaceAll("COMPACT_|NULLABLE_", "")) {
                case "STRING" -> text(name, type.isNullable(), repeated);
                case "UUID" -> topic.id();
                case "BOOLEAN" -> false;
                case "BYTES" -> ByteBuffer.allocate(0);
                case "RECORDS" -> Batches.of("value");
                case "INT8" -> (byte) 2;
                case "INT16" -> (short) 1;
                case "INT32" -> name.startsWith("generation") ? -1 : name.endsWith("timeout_ms") ? 10_000 : 0;
                case "UINT16" -> 1;
                case "INT64" -> 0L;
                case "FLOAT64" -> 1.0;
                default -> throw new IllegalArgumentException("There is no value for " + type + ".");
            };
        }

        private String text(String name, boolean nullable, boolean repeated) {
            if (name.matches("group_id|transactional_id") && !repeated && !nullable) {
                return id;
            }
            return name.equals("member_id") ? "" : nullable && name.endsWith("_id") ? null : topic.name();
        }
    }
}
