package io.brooklet.compat.tier;

import static io.brooklet.compat.fixture.Names.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.storage.remote.ObjectStore;
import java.io.IOException;
import java.nio.ByteBuffer;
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

            assertThat(store.get("a/key")).isEqualTo(UTF_8.encode("0123456789"));
            assertThat(store.get("a/empty").remaining()).isZero();
            assertThat(read(store, "a/key", 3)).containsExactly("34", "56");
            assertThat(read(store, "a/key", 7)).containsExactly("78", "9");
            assertThat(read(store, "a/key", 10)).containsExactly("", "");
        }
    }

    @Test
    default void anObjectThatDoesNotExistIsNoFailure() throws IOException {
        try (ObjectStore store = backend().open(unique("store"))) {
            store.delete(List.of("a/absent"));

            assertThat(store.get("a/absent")).isNull();
            assertThat(read(store, "a/absent", 0)).containsExactly("", "");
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

    private static List<String> read(ObjectStore store, String key, int position) throws IOException {
        List<ByteBuffer> targets = List.of(ByteBuffer.allocate(2), ByteBuffer.allocate(2));
        store.read(key, position, targets);
        return targets.stream()
                .map(each -> UTF_8.decode(each.flip()).toString())
                .toList();
    }
}
