package io.brooklet.coordinator.transaction;

/**
 * The broker's settings for transactions.
 *
 * @param idExpirationMs how long an id that has no transaction open is remembered
 */
public record TransactionSettings(int maxTimeoutMs, long idExpirationMs, long expiryIntervalMs, long maxIds) {}
