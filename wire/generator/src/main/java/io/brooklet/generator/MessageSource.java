package io.brooklet.generator;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Prints a message as a record, with its structs nested inside it. */
final class MessageSource {
    private final MessageDefinition message;
    private final SourceText out;

    private MessageSource(String packageName, MessageDefinition message) {
        this.message = message;
        out = new SourceText(packageName, "io.brooklet.wire.*", "java.util.*", "org.jspecify.annotations.Nullable");
    }

    static String print(String packageName, MessageDefinition message) {
        var source = new MessageSource(packageName, message);
        source.printMessage();
        return source.out.toString();
    }

    private void printMessage() {
        openStruct(message.name(), " implements Message");
        if (message.key() != MessageDefinition.NO_KEY) {
            out.line("public static final short KEY = %d;", message.key());
        }
        out.line(
                "public static final short OLDEST_VERSION = %d;",
                message.versions().oldest());
        out.line(
                "public static final short NEWEST_VERSION = %d;",
                message.versions().newest());
        for (String struct : message.structs().keySet()) {
            if (!struct.equals(message.name())) {
                out.blank();
                openStruct(struct, "");
                out.line("}");
            }
        }
        out.line("}");
    }

    private void openStruct(String name, String supertypes) {
        List<Field> fields = message.fieldsOf(name);
        out.line("public record %s(%s)%s {", name, join(fields, Field::declaration), supertypes);
        out.line("public static final %s DEFAULT = new %s(%s);", name, name, join(fields, Field::defaultValue));
        out.blank();
        printConstructor(name, fields);
        for (Field field : fields) {
            out.line("public %s with%s(%s) {", name, field.capitalizedName(), field.declaration());
            out.line("return new %s(%s);", name, join(fields, Field::name));
            out.line("}");
            out.blank();
        }
        new ReaderSource(message, out).print(name, fields);
        new WriterSource(message, out).print(fields);
    }

    private void printConstructor(String name, List<Field> fields) {
        out.line("public %s {", name);
        for (Field field : fields) {
            if (field.type() instanceof FieldType.Array) {
                out.when(
                        field.isNullable() ? field.name() + " != null" : "true",
                        () -> out.line("%s = List.copyOf(%s);", field.name(), field.name()));
            }
        }
        out.line("}");
        out.blank();
    }

    static String join(List<Field> fields, Function<Field, String> text) {
        return fields.stream().map(text).collect(Collectors.joining(", "));
    }
}
