package io.brooklet.coordinator.membership;

/** A client of a broker that has no ACLs. */
public record AllTopicPermissions() implements TopicPermissions {
    @Override
    public boolean mayDescribe(String topic) {
        return true;
    }

    @Override
    public boolean mayRead(String topic) {
        return true;
    }

    @Override
    public boolean mayCreate(String topic) {
        return true;
    }
}
