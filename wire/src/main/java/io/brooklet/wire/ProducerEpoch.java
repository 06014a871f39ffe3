package io.brooklet.wire;

/** A producer id, and the epoch that tells its present holder from earlier ones. */
public record ProducerEpoch(long id, short epoch) {}
