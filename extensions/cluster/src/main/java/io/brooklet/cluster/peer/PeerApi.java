package io.brooklet.cluster.peer;

/** One API of the peer protocol: its message type, and the codecs of its request and response. */
public record PeerApi<Q, A>(PeerMessageType type, Codec<Q> request, Codec<A> response) {}
