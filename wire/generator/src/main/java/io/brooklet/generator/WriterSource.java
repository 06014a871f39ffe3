package io.brooklet.generator;

import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;

/** Prints a struct's {@code write} method. A field that the version lacks is left out, whatever its value. */
record WriterSource(MessageDefinition message, SourceText out) {

    void print(List<Field> fields) {
        out.line("public void write(WireWriter _out, int _version) {");
        out.line("boolean _flexible = %s;", message.within(message.flexibleVersions()));
        for (Field field : fields) {
            if (!field.isTagged()) {
                out.when(message.within(field.versions()), () -> printField(field, "_out"));
            }
        }
        out.when("_flexible", () -> printTagged(fields));
        out.line("}");
        out.blank();
    }

    private void printTagged(List<Field> fields) {
        List<Field> tagged = fields.stream()
                .filter(Field::isTagged)
                .sorted(Comparator.comparingInt(Field::tag))
                .toList();
        var count = new StringJoiner(" + ").setEmptyValue("0");
        for (Field field : tagged) {
            out.line("boolean _tag%d = %s && %s;", field.tag(), message.within(field.versions()), isSet(field));
            count.add("(_tag" + field.tag() + " ? 1 : 0)");
        }
        out.line("_out.unsignedVarint(%s);", count);
        for (Field field : tagged) {
            out.when("_tag" + field.tag(), () -> {
                out.line("WireWriter _body = new WireWriter();");
                printField(field, "_body");
                out.line("_out.taggedField(%d, _body);", field.tag());
            });
        }
    }

    private static String isSet(Field field) {
        String name = field.name();
        if (field.type() instanceof FieldType.Scalar scalar && scalar.isPrimitive()) {
            return name + " != " + field.defaultValue();
        }
        // The identity check keeps a record's equals, which is slow to link, off the usual path.
        return "%s != DEFAULT.%s && !Objects.equals(%s, DEFAULT.%s)".formatted(name, name, name, name);
    }

    private void printField(Field field, String to) {
        String nullable = message.within(field.nullableVersions());
        if (field.type() instanceof FieldType.Array array) {
            out.line("%s.arrayLength(%s, _flexible, %s);", to, field.name(), nullable);
            out.when(field.isNullable() ? field.name() + " != null" : "true", () -> {
                out.line("for (%s _element : %s) {", array.element().boxedType(), field.name());
                printSingle(array.element(), "_element", to, "_flexible", "false");
                out.line("}");
            });
        } else {
            printSingle(field.type(), field.name(), to, field.compact(), nullable);
        }
    }

    private void printSingle(FieldType type, String value, String to, String compact, String nullable) {
        if (type instanceof FieldType.Scalar scalar) {
            out.line(
                    "%s.%s(%s%s);",
                    to, scalar.method(), value, scalar.isSized() ? ", " + compact + ", " + nullable : "");
        } else {
            out.when(
                    nullable.equals("false") ? "true" : "%s.structPresence(%s, %s)".formatted(to, value, nullable),
                    () -> out.line("%s.write(%s, _version);", value, to));
        }
    }
}
