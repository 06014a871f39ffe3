package io.brooklet.cli.text;

import io.brooklet.wire.Uuid;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An ordered map of names to values, printed as a table row, a line of text or a JSON object. */
public final class Fields {
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    /** The components of a Java record, so that a stored layout which gains a field is printed with it. */
    public static Fields of(Object record) {
        var fields = new Fields();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            try {
                fields.with(component.getName(), component.getAccessor().invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(component + " cannot be read", e);
            }
        }
        return fields;
    }

    public Fields with(String name, @Nullable Object value) {
        values.put(name, plain(value));
        return this;
    }

    public Fields withAll(Fields others) {
        values.putAll(others.values);
        return this;
    }

    public Map<String, @Nullable Object> values() {
        return values;
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Fields::plain).toList();
        }
        if (value instanceof Map<?, ?> map) {
            var sorted = new Fields();
            new TreeMap<Object, Object>(map).forEach((key, each) -> sorted.with(key.toString(), each));
            return sorted;
        }
        return value instanceof Record && !(value instanceof Uuid) ? of(value) : value;
    }
}
