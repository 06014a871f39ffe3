package io.brooklet.cluster.peer;

/** A question with one answer. */
public record PeerCall<Q, A>(PeerMessageType subject, Codec<Q> question, Codec<A> answer) {}
