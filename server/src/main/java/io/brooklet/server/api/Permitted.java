package io.brooklet.server.api;

import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.security.Access;
import io.brooklet.wire.Result;
import io.brooklet.wire.Uuid;

/**
 * The topics as one client may use them for one operation. A name that it may not use is refused whether or not there
 * is such a topic.
 */
public record Permitted(Partitions partitions, Access access, Operation operation) {
    public Result<HostedTopic> find(String name) {
        return Access.unless(access.toTopic(operation, name), partitions.find(name));
    }

    /** See {@link Partitions#findValid}. */
    public Result<HostedTopic> findValid(String name) {
        return Access.unless(access.toTopic(operation, name), partitions.findValid(name));
    }

    public Result<HostedTopic> find(Uuid id) {
        Result<HostedTopic> found = partitions.find(id);
        return found instanceof Result.Ok<HostedTopic> known
                ? Access.unless(access.toTopic(operation, known.value().topic().name()), found)
                : found;
    }
}
