package io.brooklet.coordinator.metadata;

import io.brooklet.wire.Uuid;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** Topics that a test creates, grows and deletes by hand. */
public final class TestCatalog implements TopicCatalog {
    private final Map<String, Topic> byName = new TreeMap<>();
    private long version;

    /** Creates the topic, or gives it a new number of partitions. */
    public Topic put(String name, int partitionCount) {
        version++;
        Uuid id = byName.containsKey(name) ? byName.get(name).id() : new Uuid(version, version);
        byName.put(name, new Topic(name, id, partitionCount, Map.of()));
        return byName.get(name);
    }

    public void remove(String name) {
        version++;
        byName.remove(name);
    }

    @Override
    public Topic topic(String name) {
        return byName.get(name);
    }

    @Override
    public Topic topic(Uuid id) {
        return topics().stream()
                .filter(topic -> topic.id().equals(id))
                .findAny()
                .orElse(null);
    }

    @Override
    public Collection<Topic> topics() {
        return byName.values();
    }

    @Override
    public long version() {
        return version;
    }
}
