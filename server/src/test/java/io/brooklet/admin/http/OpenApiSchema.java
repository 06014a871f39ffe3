package io.brooklet.admin.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.admin.route.AdminRoutes;
import io.brooklet.wire.Bytes;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;

/** What {@code openapi.yaml} promises of answers. It is stricter than the format: a field must be described to be sent. */
public final class OpenApiSchema {
    private static final Map<?, ?> ROOT = new Yaml().load(AdminRoutes.class.getResourceAsStream("openapi.yaml"));
    private static final Map<String, List<Class<?>>> TYPES = Map.of(
            "object", List.of(Map.class),
            "array", List.of(List.class),
            "string", List.of(String.class),
            "boolean", List.of(Boolean.class),
            "integer", List.of(Integer.class, Long.class));

    private OpenApiSchema() {}

    public static void check(HttpResponse<String> response) {
        if (!response.headers().allValues("content-type").contains("application/json")) {
            return;
        }
        Object answer = Json.parse(Bytes.utf8(response.body()));
        if (response.statusCode() != 200) {
            check(answer, at(ROOT, "components", "schemas", "Refusal"), "the refusal");
            return;
        }
        String actual = response.uri().getRawPath();
        String path = at(ROOT, "paths").keySet().stream()
                .map(String::valueOf)
                .filter(each -> actual.matches(each.replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst()
                .orElseThrow();
        String method = response.request().method().toLowerCase(Locale.ROOT);
        check(
                answer,
                at(ROOT, "paths", path, method, "responses", "200", "content", "application/json", "schema"),
                path);
    }

    private static void check(Object value, Map<?, ?> schema, String where) {
        if (value == null) {
            assertThat(schema.get("nullable")).as("%s may be null", where).isEqualTo(true);
            return;
        }
        if (schema.get("allOf") instanceof List<?> parts) {
            parts.forEach(part -> check(value, at(part), where));
            return;
        }
        assertThat(value)
                .as(where)
                .isInstanceOfAny(TYPES.get(schema.get("type")).toArray(Class<?>[]::new));
        if (schema.get("enum") instanceof List<?> allowed) {
            assertThat(value).as(where).isIn(allowed);
        }
        if (value instanceof List<?> items) {
            items.forEach(item -> check(item, at(schema, "items"), where + "[]"));
        }
        if (value instanceof Map<?, ?> fields) {
            if (schema.get("required") instanceof List<?> required) {
                assertThat(new HashSet<Object>(fields.keySet())).as(where).containsAll(required);
            }
            fields.forEach(
                    (name, field) -> check(field, at(schema, "properties", name.toString()), where + "." + name));
        }
    }

    /** Follows references on the way. */
    private static Map<?, ?> at(Object node, String... keys) {
        Map<?, ?> found = (Map<?, ?>) node;
        if (found.get("$ref") instanceof String reference) {
            found = at(ROOT, reference.substring(2).split("/", -1));
        }
        for (String key : keys) {
            assertThat(found.get(key)).as("the description of %s", key).isNotNull();
            found = at(found.get(key));
        }
        return found;
    }
}
