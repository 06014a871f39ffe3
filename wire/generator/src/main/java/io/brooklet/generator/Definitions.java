package io.brooklet.generator;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The JSON definitions of one Kafka release, unpacked in a folder. */
final class Definitions {
    private static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonReadFeature.ALLOW_JAVA_COMMENTS).build();

    private final Map<String, Path> files = new HashMap<>();

    Definitions(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.forEach(path -> files.put(path.getFileName().toString(), path));
        }
    }

    boolean has(String name) {
        return files.containsKey(name + ".json");
    }

    /** Parses a message. A newest version that is marked unstable is left out. */
    MessageDefinition message(String name) throws IOException {
        Path file = files.get(name + ".json");
        if (file == null) {
            throw new IllegalArgumentException("Kafka's jars have no definition named " + name);
        }
        JsonNode json = JSON.readTree(file.toFile());
        var structs = new LinkedHashMap<String, List<Field>>();
        addStruct(name, json, structs);
        for (JsonNode common : json.path("commonStructs")) {
            addStruct(common.path("name").asText(), common, structs);
        }
        Versions valid = versions(json, "validVersions");
        if (json.path("latestVersionUnstable").asBoolean()) {
            valid = new Versions(valid.oldest(), valid.newest() - 1);
        }
        int key = json.path("apiKey").asInt(MessageDefinition.NO_KEY);
        return new MessageDefinition(name, key, valid, versions(json, "flexibleVersions"), structs);
    }

    private static void addStruct(String name, JsonNode json, Map<String, List<Field>> structs) {
        var fields = new ArrayList<Field>();
        structs.put(name, fields);
        for (JsonNode field : json.path("fields")) {
            fields.add(field(field));
            if (field.has("fields")) {
                addStruct(field.path("type").asText().replace("[]", ""), field, structs);
            }
        }
    }

    private static Field field(JsonNode json) {
        String name = json.path("name").asText();
        String typeName = json.path("type").asText();
        FieldType type = type(name, typeName);
        Versions versions = versions(json, json.has("versions") ? "versions" : "taggedVersions");
        Versions nullable = versions(json, "nullableVersions");
        if (json.has("tag") && !versions.equals(versions(json, "taggedVersions"))) {
            throw new IllegalArgumentException(name + " is tagged in only some of its versions");
        }
        // A nullable tagged struct has its own encoding of null, which is never written while null is the default.
        if (json.has("tag")
                && type instanceof FieldType.Struct
                && !nullable.isEmpty()
                && !(json.path("default").isNull()
                        || json.path("default").asText().equals("null"))) {
            throw new IllegalArgumentException(name + " is a tagged struct that can be null, but is not by default");
        }
        return new Field(
                Character.toLowerCase(name.charAt(0)) + name.substring(1),
                type,
                versions,
                nullable,
                json.path("tag").asInt(Field.UNTAGGED),
                defaultValue(type, json.path("default")),
                json.path("flexibleVersions").asText().equals("none"));
    }

    /** Error codes and throttle times get types of their own, so that the writer can recognize them. */
    private static FieldType type(String field, String name) {
        if (name.equals("int16") && field.endsWith("ErrorCode")) {
            return FieldType.Scalar.ERROR_CODE;
        }
        return name.equals("int32") && field.equals("ThrottleTimeMs") ? FieldType.Scalar.THROTTLE_TIME : type(name);
    }

    private static FieldType type(String name) {
        if (name.startsWith("[]")) {
            return new FieldType.Array(type(name.substring(2)));
        }
        return Character.isUpperCase(name.charAt(0)) ? new FieldType.Struct(name) : FieldType.Scalar.named(name);
    }

    private static String defaultValue(FieldType type, JsonNode json) {
        String text = json.asText();
        if (text.isEmpty()) {
            return type.zero();
        }
        if (text.equals("null")) {
            return "null";
        }
        if (type instanceof FieldType.Scalar scalar) {
            return scalar.literal(text);
        }
        throw new IllegalArgumentException("A " + type.javaType() + " cannot have the default " + text);
    }

    private static Versions versions(JsonNode json, String property) {
        return Versions.parse(json.path(property).asText("none"));
    }
}
