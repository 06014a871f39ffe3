package io.brooklet.coordinator.membership;

/** A client's authorization for topics. Two instances are equal only if they give the same answers. */
public interface TopicPermissions {

    boolean mayDescribe(String topic);

    boolean mayRead(String topic);

    boolean mayCreate(String topic);
}
