package io.brooklet.cluster.peer;

/** One API of the peer protocol: its message type, and the codecs of its request and response. */
public record PeerCall<Q, A>(PeerMessageType subject, Codec<Q> question, Codec<A> answer) {}
