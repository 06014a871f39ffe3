package io.brooklet.wire;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The id of a topic or a cluster. It prints as Kafka prints one: 22 characters of URL-safe Base64. */
public record Uuid(long high, long low) {
    /** Stands for "no id". */
    public static final Uuid ZERO = new Uuid(0, 0);

    private static final int SIZE_BYTES = 16;

    /** A new id. It is never one that Kafka reserves, and never starts with a dash, which tools take for a flag. */
    public static Uuid random(RandomGenerator random) {
        while (true) {
            var id = new Uuid(random.nextLong(), random.nextLong());
            if (id.high != 0 && !id.toString().startsWith("-")) {
                return id;
            }
        }
    }

    public boolean isZero() {
        return high == 0 && low == 0;
    }

    // Written out because a record's own equals and hashCode take tens of milliseconds to link.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Uuid id && high == id.high && low == id.low;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(high ^ low);
    }

    @Override
    public String toString() {
        byte[] bytes =
                ByteBuffer.allocate(SIZE_BYTES).putLong(high).putLong(low).array();
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
