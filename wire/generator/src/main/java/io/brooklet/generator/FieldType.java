package io.brooklet.generator;

import java.util.Arrays;
import java.util.Locale;
import java.util.UUID;

/** The type of a message field: a scalar, an array or a struct. */
sealed interface FieldType {

    String javaType();

    /** The type as an element of a list. */
    default String boxedType() {
        return javaType();
    }

    /** The Java expression for the value of a field whose definition gives no default. */
    String zero();

    record Struct(String javaType) implements FieldType {
        @Override
        public String zero() {
            return javaType + ".DEFAULT";
        }
    }

    record Array(FieldType element) implements FieldType {
        @Override
        public String javaType() {
            return "List<" + element.boxedType() + ">";
        }

        @Override
        public String zero() {
            return "List.of()";
        }
    }

    /** A type with a method of the same name on both {@code WireReader} and {@code WireWriter}. */
    enum Scalar implements FieldType {
        BOOL("bool", "boolean", "Boolean", "false"),
        INT8("int8", "byte", "Byte", "(byte) 0"),
        INT16("int16", "short", "Short", "(short) 0"),
        UINT16("uint16", "int", "Integer", "0"),
        INT32("int32", "int", "Integer", "0"),
        UINT32("uint32", "long", "Long", "0L"),
        INT64("int64", "long", "Long", "0L"),
        FLOAT64("float64", "double", "Double", "0.0"),
        UUID("uuid", "Uuid", "Uuid", "Uuid.ZERO"),
        ERROR_CODE("errorCode", "ErrorCode", "ErrorCode", "ErrorCode.NONE"),
        THROTTLE_TIME("throttleTime", "int", "Integer", "0"),
        STRING("string", "String", "String", "\"\""),
        BYTES("bytes", "Bytes", "Bytes", "Bytes.EMPTY"),
        RECORDS("records", "Records", "Records", "Records.EMPTY");

        private final String method;
        private final String javaType;
        private final String boxedType;
        private final String zero;

        Scalar(String method, String javaType, String boxedType, String zero) {
            this.method = method;
            this.javaType = javaType;
            this.boxedType = boxedType;
            this.zero = zero;
        }

        static Scalar named(String name) {
            return Arrays.stream(values())
                    .filter(scalar -> scalar.method.equals(name))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("The generator does not know the type " + name));
        }

        String method() {
            return method;
        }

        /** Whether a length comes first, in which case the value can be null and has a compact form. */
        boolean isSized() {
            return this == STRING || this == BYTES || this == RECORDS;
        }

        boolean isPrimitive() {
            return !javaType.equals(boxedType);
        }

        String literal(String text) {
            return switch (this) {
                case BOOL -> text.toLowerCase(Locale.ROOT);
                case INT8, INT16 -> "(" + javaType + ") " + text;
                case UINT16, INT32, FLOAT64, THROTTLE_TIME -> text;
                case UINT32, INT64 -> text + "L";
                case STRING -> '"' + text + '"';
                case ERROR_CODE -> text.equals("0") ? zero : "ErrorCode.of(" + text + ")";
                case UUID, BYTES, RECORDS ->
                    throw new IllegalArgumentException("The generator has no literal for the " + method + " " + text);
            };
        }

        @Override
        public String javaType() {
            return javaType;
        }

        @Override
        public String boxedType() {
            return boxedType;
        }

        @Override
        public String zero() {
            return zero;
        }
    }
}
