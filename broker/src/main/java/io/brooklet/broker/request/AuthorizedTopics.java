package io.brooklet.broker.request;

import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.security.ClientAuthorization;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.Result;
import io.brooklet.wire.Uuid;

/**
 * Looks up topics for a client, checking its ACLs for one operation. An unauthorized name is refused whether or not the
 * topic exists.
 */
public record AuthorizedTopics(Partitions partitions, ClientAuthorization access, AclOperation operation) {
    public Result<HostedTopic> find(String name) {
        return ClientAuthorization.unless(access.toTopic(operation, name), partitions.find(name));
    }

    /** See {@link Partitions#findValid}. */
    public Result<HostedTopic> findValid(String name) {
        return ClientAuthorization.unless(access.toTopic(operation, name), partitions.findValid(name));
    }

    public Result<HostedTopic> find(Uuid id) {
        Result<HostedTopic> found = partitions.find(id);
        return found instanceof Result.Ok<HostedTopic> known
                ? ClientAuthorization.unless(
                        access.toTopic(operation, known.value().topic().name()), found)
                : found;
    }
}
