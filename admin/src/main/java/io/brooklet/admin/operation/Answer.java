package io.brooklet.admin.operation;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** What a {@link LeaderQuery} gave: a value, or else why there is none. */
public record Answer<A>(@Nullable A value, @Nullable OperationException refusal) {
    static <A> Answer<A> refused(OperationException refusal) {
        return new Answer<>(null, refusal);
    }

    public A orThrow() {
        if (value == null) {
            throw requireNonNull(refusal);
        }
        return value;
    }
}
