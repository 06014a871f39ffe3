package io.brooklet.broker.api.admin;

import io.brooklet.broker.security.ClientAuthorization;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;

/** Checks the ACL that reading or changing a resource's settings requires. */
final class ConfigAuthorization {
    private ConfigAuthorization() {}

    static ErrorCode to(AclOperation operation, byte type, String name, ClientAuthorization access) {
        return switch (type) {
            case DescribeConfigsHandler.TOPIC -> access.toTopic(operation, name);
            case DescribeConfigsHandler.GROUP -> access.toGroup(operation, name);
            default -> access.toCluster(operation);
        };
    }
}
