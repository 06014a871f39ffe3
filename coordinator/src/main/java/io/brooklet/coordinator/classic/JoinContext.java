package io.brooklet.coordinator.classic;

/**
 * Who sent a JoinGroup, and what its version can do.
 *
 * @param takesMemberId whether it can be given its id first and join with it afterwards
 * @param canSkipAssignment whether, as a returning static leader, it can be told not to assign
 */
public record JoinContext(String clientId, String clientHost, boolean takesMemberId, boolean canSkipAssignment) {}
