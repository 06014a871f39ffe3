package io.brooklet.compat.pipeline;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Inputs that all differ, so that a lost or repeated one shows. */
public final class Lines {
    private Lines() {}

    public static List<String> numbered(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(n -> prefix + "-" + n).toList();
    }

    @SafeVarargs
    public static List<String> concat(List<String>... parts) {
        return Stream.of(parts).flatMap(List::stream).toList();
    }
}
