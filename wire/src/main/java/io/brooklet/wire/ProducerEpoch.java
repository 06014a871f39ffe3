package io.brooklet.wire;

/** A producer id and its epoch. */
public record ProducerEpoch(long id, short epoch) {}
