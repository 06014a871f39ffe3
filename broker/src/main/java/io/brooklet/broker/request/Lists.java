package io.brooklet.broker.request;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The two list operations that nearly every handler needs to turn a request into a response. */
public final class Lists {
    private Lists() {}

    public static <T, R> List<R> map(List<T> items, Function<T, R> mapper) {
        return items.stream().map(mapper).toList();
    }

    public static <T> List<T> orEmpty(@Nullable List<T> items) {
        return items != null ? items : List.of();
    }
}
