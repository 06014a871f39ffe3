package io.brooklet.server.http;

import io.brooklet.server.control.ControlException;
import io.brooklet.server.network.HttpCall;
import io.brooklet.server.settings.ValueType;
import io.brooklet.wire.Printable;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One JSON object of a call, or its query. Whatever is missing, unknown or of the wrong type is refused under its name. */
final class Fields {
    private final String prefix;
    private final Map<?, ?> values;

    private Fields(String prefix, Map<?, ?> values, List<String> allowed) {
        this.prefix = prefix;
        this.values = values;
        for (Object key : values.keySet()) {
            String name = key.toString();
            if (!allowed.contains(name)) {
                throw ControlException.invalid(
                        prefix + name,
                        "There is no field " + Printable.of(prefix + name) + ControlException.guess(name, allowed));
            }
        }
    }

    static Fields ofBody(HttpCall call, List<String> allowed) {
        if (Json.parse(call.body()) instanceof Map<?, ?> object) {
            return new Fields("", object, allowed);
        }
        throw ControlException.invalid("body", "The body must be a JSON object.");
    }

    /** Every parameter is a whole number. */
    static Fields ofQuery(HttpCall call, List<String> allowed) {
        var numbers = new HashMap<String, Object>();
        call.query().forEach((name, text) -> numbers.put(name, numberOrText(text)));
        return new Fields("", numbers, allowed);
    }

    private static Object numberOrText(String text) {
        try {
            return Long.valueOf(text);
        } catch (NumberFormatException refusedWhenRead) {
            return text;
        }
    }

    /** Null counts as absent. */
    boolean has(String name) {
        return values.get(name) != null;
    }

    String text(String name) {
        if (values.get(name) instanceof String text) {
            return text;
        }
        throw mustBe(name, "a string");
    }

    long number(String name, long min, long max) {
        Object value = values.get(name);
        if ((value instanceof Integer || value instanceof Long)
                && value instanceof Number number
                && number.longValue() >= min
                && number.longValue() <= max) {
            return number.longValue();
        }
        throw mustBe(name, new ValueType.Whole(ValueType.Kind.LONG, min, max).allowed());
    }

    int integer(String name, int min) {
        return (int) number(name, min, Integer.MAX_VALUE);
    }

    Duration duration(String name) {
        String allowed = "an ISO 8601 duration in days or less, such as \"P8D\" or \"PT1.5S\"";
        try {
            if (values.get(name) instanceof String text) {
                return Duration.parse(text);
            }
            throw mustBe(name, allowed);
        } catch (DateTimeParseException e) {
            throw mustBe(name, allowed);
        }
    }

    /** Reads the field with the reader if it is there. */
    <T> Optional<T> optional(String name, Function<String, T> reader) {
        return has(name) ? Optional.of(reader.apply(name)) : Optional.empty();
    }

    /** An object whose values are strings, numbers or booleans, each as text. */
    Map<String, String> texts(String name) {
        if (!(values.get(name) instanceof Map<?, ?> object)) {
            throw mustBe(name, "an object");
        }
        var texts = new HashMap<String, String>();
        object.forEach((key, value) -> {
            if (!(value instanceof String || value instanceof Number || value instanceof Boolean)) {
                throw mustBe(name + "." + key, "a string, a number or a boolean");
            }
            texts.put(key.toString(), value.toString());
        });
        return texts;
    }

    List<Fields> objects(String name, List<String> allowed) {
        if (!(values.get(name) instanceof List<?> items)) {
            throw mustBe(name, "an array");
        }
        var objects = new ArrayList<Fields>();
        for (Object item : items) {
            String indexed = name + "[" + objects.size() + "]";
            if (!(item instanceof Map<?, ?> object)) {
                throw mustBe(indexed, "an object");
            }
            objects.add(new Fields(prefix + indexed + ".", object, allowed));
        }
        return objects;
    }

    /** {@code allowed} completes the sentence "The field must be ...". */
    ControlException mustBe(String name, String allowed) {
        return ControlException.invalid(
                prefix + name, "The field " + Printable.of(prefix + name) + " must be " + allowed + ".");
    }
}
