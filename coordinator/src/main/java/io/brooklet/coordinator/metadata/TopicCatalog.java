package io.brooklet.coordinator.metadata;

import io.brooklet.wire.Uuid;
import org.jspecify.annotations.Nullable;

/** The topics that have been committed. Any thread may ask. */
public interface TopicCatalog {
    @Nullable
    Topic topic(String name);

    @Nullable
    Topic topic(Uuid id);
}
