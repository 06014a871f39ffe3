package io.brooklet.admin.operation;

import io.brooklet.broker.settings.Spelling;
import io.brooklet.wire.Printable;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** An admin operation or a test control was refused. The message is meant for the user. */
public final class OperationException extends RuntimeException {
    private final Kind kind;
    private final @Nullable String field;

    /** The kind of failure, which decides the HTTP status. */
    public enum Kind {
        /** An argument is wrong, whatever the broker holds. */
        INVALID,
        /** An argument names something that does not exist. */
        UNKNOWN,
        /** The broker is in no state to do it. */
        UNABLE,
        /** A wait ran out. The message ends with the report. */
        TIMED_OUT
    }

    public OperationException(Kind kind, @Nullable String field, String message) {
        super(message);
        this.kind = kind;
        this.field = field;
    }

    /** {@code field} is the argument's name in the HTTP routes. */
    public static OperationException invalid(String field, String message) {
        return new OperationException(Kind.INVALID, field, message);
    }

    public static OperationException unknown(String field, String message) {
        return new OperationException(Kind.UNKNOWN, field, message);
    }

    public static OperationException unable(String message) {
        return new OperationException(Kind.UNABLE, null, message);
    }

    /** Ends a sentence about a name that is not known, with a guess at what was meant if there is one. */
    public static String guess(String name, Collection<String> known) {
        String meant = Spelling.nearest(name, known);
        return meant == null ? "." : ": did you mean " + Printable.of(meant) + "?";
    }

    public Kind kind() {
        return kind;
    }

    public @Nullable String field() {
        return field;
    }
}
