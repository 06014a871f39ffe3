package io.brooklet.generator;

/**
 * One field of a struct.
 *
 * @param name the Java name
 * @param tag the number under which it travels in the tagged section, or {@link #UNTAGGED}
 * @param defaultValue the Java expression for its value in versions that lack it
 * @param neverCompact whether it keeps its fixed-width length in flexible versions
 */
record Field(
        String name,
        FieldType type,
        Versions versions,
        Versions nullableVersions,
        int tag,
        String defaultValue,
        boolean neverCompact) {

    static final int UNTAGGED = -1;

    boolean isTagged() {
        return tag != UNTAGGED;
    }

    boolean isNullable() {
        return !nullableVersions.isEmpty();
    }

    String capitalizedName() {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    /** The field as a record component or a parameter. */
    String declaration() {
        return (isNullable() ? "@Nullable " : "") + type.javaType() + " " + name;
    }

    /** The Java expression for "its length is a varint". */
    String compact() {
        return neverCompact ? "false" : "_flexible";
    }
}
