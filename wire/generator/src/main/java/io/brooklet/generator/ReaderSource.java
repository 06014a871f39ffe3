package io.brooklet.generator;

import java.util.List;

/** Prints a struct's {@code read} method. It uses no lambdas, because linking them would slow the first request. */
record ReaderSource(MessageDefinition message, SourceText out) {

    void print(String struct, List<Field> fields) {
        out.line("public static %s read(WireReader _in, int _version) {", struct);
        out.line("boolean _flexible = %s;", message.within(message.flexibleVersions()));
        for (Field field : fields) {
            out.line("%s %s = %s;", field.type().javaType(), field.name(), field.defaultValue());
            if (!field.isTagged()) {
                printField(field, "_in");
            }
        }
        out.when("_flexible", () -> printTagged(fields));
        out.line("return new %s(%s);", struct, MessageSource.join(fields, Field::name));
        out.line("}");
        out.blank();
        for (Field field : fields) {
            if (field.type() instanceof FieldType.Array array) {
                printArrayMethod(field, array);
            }
        }
    }

    private void printField(Field field, String in) {
        out.when(message.within(field.versions()), () -> out.line("%s = %s;", field.name(), value(field, in)));
    }

    private void printTagged(List<Field> fields) {
        List<Field> tagged = fields.stream().filter(Field::isTagged).toList();
        if (tagged.isEmpty()) {
            out.line("_in.skipTaggedFields();");
            return;
        }
        out.line("for (int _left = _in.taggedFieldCount(); _left > 0; _left--) {");
        out.line("int _tag = _in.unsignedVarint();");
        out.line("WireReader _body = _in.taggedFieldBody();");
        for (Field field : tagged) {
            out.when("_tag == " + field.tag(), () -> printField(field, "_body"));
        }
        out.line("}");
    }

    private void printArrayMethod(Field field, FieldType.Array array) {
        out.line(
                "private static %s read%s(WireReader _in, int _version, boolean _flexible) {",
                array.javaType(), field.capitalizedName());
        out.line("int _count = _in.arrayLength(_flexible, %s);", message.within(field.nullableVersions()));
        out.when(field.isNullable() ? "_count < 0" : "false", () -> out.line("return null;"));
        out.line("%s _elements = new ArrayList<>();", array.javaType());
        out.line("for (int _i = 0; _i < _count; _i++) {");
        out.line("_elements.add(%s);", single(array.element(), "_in", "_flexible", "false"));
        out.line("}");
        out.line("return _elements;");
        out.line("}");
        out.blank();
    }

    private String value(Field field, String in) {
        if (field.type() instanceof FieldType.Array) {
            return "read%s(%s, _version, _flexible)".formatted(field.capitalizedName(), in);
        }
        return single(field.type(), in, field.compact(), message.within(field.nullableVersions()));
    }

    private static String single(FieldType type, String in, String compact, String nullable) {
        if (type instanceof FieldType.Scalar scalar) {
            String arguments = scalar.isSized() ? compact + ", " + nullable : "";
            return "%s.%s(%s)".formatted(in, scalar.method(), arguments);
        }
        String read = "%s.read(%s, _version)".formatted(type.javaType(), in);
        return nullable.equals("false") ? read : "%s.structPresence(%s) ? %s : null".formatted(in, nullable, read);
    }
}
