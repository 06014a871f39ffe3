package io.brooklet.compat.tier;

import static io.brooklet.compat.fixture.Names.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.storage.remote.ObjectStore;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every store must do. */
public interface StoreContract {

    Backend backend();

    @Test
    default void anObjectIsReplacedWholeAndReadInRanges() throws IOException {
        try (ObjectStore store = backend().open(unique("store"))) {
            store.put("a/key", content("an older and longer text"));
            store.put("a/key", content("0123456789"));
            store.put("a/empty", content(""));
            byte[] range = new byte[4];

            assertThat(store.get("a/key")).isEqualTo(UTF_8.encode("0123456789"));
            assertThat(store.get("a/empty").remaining()).isZero();
            assertThat(store.read("a/key", 3, range, 4)).isEqualTo(4);
            assertThat(range).asString(UTF_8).isEqualTo("3456");
            assertThat(store.read("a/key", 8, range, 4)).isEqualTo(2);
            assertThat(store.read("a/key", 10, range, 4)).isZero();
        }
    }

    @Test
    default void anObjectThatDoesNotExistIsNoFailure() throws IOException {
        try (ObjectStore store = backend().open(unique("store"))) {
            store.delete(List.of("a/absent"));

            assertThat(store.get("a/absent")).isNull();
            assertThat(store.read("a/absent", 0, new byte[1], 1)).isZero();
            assertThat(store.list("")).isEmpty();
        }
    }

    @Test
    default void moreKeysThanAPageHoldsAreListedAndDeleted() throws IOException {
        try (ObjectStore store = backend().open(unique("store"))) {
            List<String> keys =
                    IntStream.range(1_000, 2_010).mapToObj(i -> "topic/1/" + i).toList();
            for (String key : keys) {
                store.put(key, content(key));
            }
            store.put("topic/10/other", content("stays"));
            assertThat(store.list("topic/1/")).isEqualTo(keys);

            store.delete(keys);

            assertThat(store.list("")).containsExactly("topic/10/other");
        }
    }

    private static ObjectStore.Content content(String text) {
        return ObjectStore.Content.of(UTF_8.encode(text));
    }
}
