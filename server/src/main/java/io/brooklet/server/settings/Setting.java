package io.brooklet.server.settings;

import io.brooklet.wire.Printable;
import org.jspecify.annotations.Nullable;

/**
 * A setting of the broker or of a topic.
 *
 * @param defaultValue null if the setting has no value unless it is given one
 * @param inertBecause why Brooklet does not act on it, or null if it does
 */
public record Setting(
        String name,
        ValueType type,
        @Nullable String defaultValue,
        String purpose,
        @Nullable String inertBecause) {

    static Setting of(String name, ValueType type, @Nullable Object defaultValue, String purpose) {
        return new Setting(name, type, defaultValue == null ? null : defaultValue.toString(), purpose, null);
    }

    Setting inert(String because) {
        return new Setting(name, type, defaultValue, purpose, because);
    }

    public String documentation() {
        return inertBecause == null ? purpose : purpose + " It has no effect in Brooklet: " + inertBecause + ".";
    }

    /** The sentence that refuses a value, which is known by now not to be allowed. */
    String refusalOf(String value, String where) {
        return name + " cannot be " + Printable.of(value) + where + ": it must be " + type.allowed() + ".";
    }
}
