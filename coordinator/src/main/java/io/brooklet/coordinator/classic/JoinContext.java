package io.brooklet.coordinator.classic;

/**
 * The client that sent a JoinGroup, and what the request's version supports.
 *
 * @param takesMemberId whether it understands MEMBER_ID_REQUIRED, and joins again with the id
 * @param canSkipAssignment whether, as a returning static leader, it can be told to skip the assignment
 */
public record JoinContext(String clientId, String clientHost, boolean takesMemberId, boolean canSkipAssignment) {}
