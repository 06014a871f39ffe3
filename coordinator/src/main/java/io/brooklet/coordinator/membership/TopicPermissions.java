package io.brooklet.coordinator.membership;

/** What a client may do to topics. Two are equal only if they give the same answers. */
public interface TopicPermissions {

    boolean mayDescribe(String topic);

    boolean mayRead(String topic);

    boolean mayCreate(String topic);
}
