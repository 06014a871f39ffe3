package io.brooklet.broker.security;

import io.brooklet.coordinator.membership.TopicPermissions;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.policy.ResourceType;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import java.net.InetAddress;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The ACL checks for one authenticated client. With no authorizer, everything is allowed. Any thread may ask.
 *
 * @param aclChanges makes it unequal to one from before a change to the ACLs
 */
public record ClientAuthorization(@Nullable Authorizer authorizer, String user, InetAddress address, long aclChanges)
        implements TopicPermissions {
    private static final Logger LOG = LoggerFactory.getLogger(ClientAuthorization.class);
    private static final int NOT_ASKED = Integer.MIN_VALUE;

    public static ClientAuthorization of(@Nullable Authorizer authorizer, String user, InetAddress address) {
        return new ClientAuthorization(
                authorizer,
                user,
                address,
                authorizer == null ? 0 : authorizer.policies().aclChanges());
    }

    /** {@code NONE} or the error for the topic, as the next three are for their resources. */
    public ErrorCode toTopic(AclOperation operation, String name) {
        return check(operation, ResourceType.TOPIC, name, ErrorCode.TOPIC_AUTHORIZATION_FAILED);
    }

    public ErrorCode toGroup(AclOperation operation, String id) {
        return check(operation, ResourceType.GROUP, id, ErrorCode.GROUP_AUTHORIZATION_FAILED);
    }

    public ErrorCode toTransactionalId(AclOperation operation, String id) {
        return check(operation, ResourceType.TRANSACTIONAL_ID, id, ErrorCode.TRANSACTIONAL_ID_AUTHORIZATION_FAILED);
    }

    public ErrorCode toCluster(AclOperation operation) {
        return check(
                operation, ResourceType.CLUSTER, ResourceType.CLUSTER_NAME, ErrorCode.CLUSTER_AUTHORIZATION_FAILED);
    }

    /** Whether it has the cluster permission that replaces a permission on each topic or group. */
    public boolean mayOnCluster(AclOperation operation) {
        return toCluster(operation) == ErrorCode.NONE;
    }

    /** The first of the two results that is an error, if either is. */
    public static ErrorCode first(ErrorCode one, ErrorCode other) {
        return one != ErrorCode.NONE ? one : other;
    }

    /**
     * The lookup's result, unless authorization failed. That error comes first, so that a client cannot learn what
     * exists.
     */
    public static <T> Result<T> unless(ErrorCode authorization, Result<T> found) {
        return authorization == ErrorCode.NONE ? found : refusal(authorization);
    }

    public static <T> Result<T> refusal(ErrorCode authorization) {
        return Result.failed(authorization, "No ACL allows this.");
    }

    public boolean mayOnTopic(AclOperation operation, String name) {
        return toTopic(operation, name) == ErrorCode.NONE;
    }

    public boolean mayOnSomeTopic(AclOperation operation) {
        return authorizer == null || authorizer.allowsOnSome(principal(), address, operation, ResourceType.TOPIC);
    }

    @Override
    public boolean mayDescribe(String topic) {
        return mayOnTopic(AclOperation.DESCRIBE, topic);
    }

    @Override
    public boolean mayRead(String topic) {
        return mayOnTopic(AclOperation.READ, topic);
    }

    @Override
    public boolean mayCreate(String topic) {
        return mayOnCluster(AclOperation.CREATE) || mayOnTopic(AclOperation.CREATE, topic);
    }

    /** The error for a request that fails as a whole if the client may not describe one of its topics. */
    public ErrorCode toDescribeAll(Stream<String> topics) {
        return authorizer == null || topics.allMatch(this::mayDescribe)
                ? ErrorCode.NONE
                : ErrorCode.TOPIC_AUTHORIZATION_FAILED;
    }

    /** One bit for each operation that applies to a topic, a group or the cluster, and is allowed. */
    public int operationsOn(ResourceType type, String name, boolean asked) {
        if (!asked) {
            return NOT_ASKED;
        }
        if (type == ResourceType.CLUSTER && toCluster(AclOperation.DESCRIBE) != ErrorCode.NONE) {
            return 0;
        }
        int bits = 0;
        for (AclOperation operation : AclOperation.values()) {
            if (applies(operation, type)
                    && check(operation, type, name, ErrorCode.UNKNOWN_SERVER_ERROR) == ErrorCode.NONE) {
                bits |= 1 << operation.code();
            }
        }
        return bits;
    }

    private static boolean applies(AclOperation operation, ResourceType type) {
        return switch (operation) {
            case DESCRIBE, DESCRIBE_CONFIGS, ALTER_CONFIGS -> true;
            case READ, DELETE -> type != ResourceType.CLUSTER;
            case CREATE, ALTER -> type != ResourceType.GROUP;
            case WRITE -> type == ResourceType.TOPIC;
            case CLUSTER_ACTION, IDEMPOTENT_WRITE -> type == ResourceType.CLUSTER;
            default -> false;
        };
    }

    private ErrorCode check(AclOperation operation, ResourceType type, String name, ErrorCode refusal) {
        if (authorizer == null || authorizer.allows(principal(), address, operation, type, name)) {
            return ErrorCode.NONE;
        }
        if (LOG.isDebugEnabled()) {
            LOG.debug("No ACL allows {} to {} {} {}.", Printable.of(principal()), operation, type, Printable.of(name));
        }
        return refusal;
    }

    private String principal() {
        return "User:" + user;
    }
}
