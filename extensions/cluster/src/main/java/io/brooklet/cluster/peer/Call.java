package io.brooklet.cluster.peer;

/** A question with one answer. */
public record Call<Q, A>(Subject subject, Codec<Q> question, Codec<A> answer) {}
