package io.brooklet.wire;

/** An expected refusal: Kafka's code for the client, and a sentence for the person behind it. */
public record Failure(ErrorCode code, String message) {}
