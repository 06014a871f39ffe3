package io.brooklet.broker.request;

/** The group member that sent a request. The member id is empty while a classic member has not been given one. */
public record GroupMemberRef(String groupId, String memberId) {}
