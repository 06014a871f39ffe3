package io.brooklet.broker.request;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Finds the topics or partitions that a request names twice, which Kafka rejects. */
public final class DuplicateNames {
    private DuplicateNames() {}

    public static <T> Set<T> among(List<T> items) {
        var seen = new HashSet<T>();
        var repeated = new HashSet<T>();
        for (int i = 0; items.size() > 1 && i < items.size(); i++) {
            if (!seen.add(items.get(i))) {
                repeated.add(items.get(i));
            }
        }
        return repeated;
    }

    /** The first item for each key, in order. */
    public static <T, K> List<T> firstOfEach(List<T> items, Function<T, K> key) {
        var seen = new HashSet<K>();
        return items.stream().filter(item -> seen.add(key.apply(item))).toList();
    }

    public static <T> Result<T> refusal() {
        return Result.failed(ErrorCode.INVALID_REQUEST, "The request names it more than once.");
    }
}
