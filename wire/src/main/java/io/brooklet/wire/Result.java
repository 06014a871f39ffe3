package io.brooklet.wire;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Either a value or a {@link Failure}. */
public sealed interface Result<T> {

    static <T> Result<T> ok(T value) {
        return new Ok<>(value);
    }

    static <T> Result<T> failed(Failure failure) {
        return new Failed<>(failure);
    }

    static <T> Result<T> failed(ErrorCode code, String message) {
        return failed(new Failure(code, message));
    }

    /** The failure if it is not null, and otherwise the value. */
    static <T> Result<T> unless(@Nullable Failure failure, T value) {
        return failure == null ? ok(value) : failed(failure);
    }

    default <R> R fold(Function<T, R> onValue, Function<Failure, R> onFailure) {
        return this instanceof Ok<T> ok ? onValue.apply(ok.value()) : onFailure.apply(((Failed<T>) this).failure());
    }

    default <R> Result<R> flatMap(Function<T, Result<R>> next) {
        return fold(next, Result::failed);
    }

    default <R> Result<R> map(Function<T, R> next) {
        return flatMap(value -> ok(next.apply(value)));
    }

    default ErrorCode errorCode() {
        return this instanceof Failed<T> failed ? failed.failure().code() : ErrorCode.NONE;
    }

    default @Nullable String errorMessage() {
        return this instanceof Failed<T> failed ? failed.failure().message() : null;
    }

    record Ok<T>(T value) implements Result<T> {}

    record Failed<T>(Failure failure) implements Result<T> {}
}
