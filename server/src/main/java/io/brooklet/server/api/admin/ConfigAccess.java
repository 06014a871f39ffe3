package io.brooklet.server.api.admin;

import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.security.Access;
import io.brooklet.wire.ErrorCode;

/** Which ACL guards the settings of each kind of resource. */
final class ConfigAccess {
    private ConfigAccess() {}

    static ErrorCode to(Operation operation, byte type, String name, Access access) {
        return switch (type) {
            case DescribeConfigsHandler.TOPIC -> access.toTopic(operation, name);
            case DescribeConfigsHandler.GROUP -> access.toGroup(operation, name);
            default -> access.toCluster(operation);
        };
    }
}
