package io.brooklet.coordinator.policy;

import io.brooklet.wire.MalformedException;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * An ACL binding: allows or denies an operation on matching resources to a principal from a host.
 *
 * @param principal {@code User:name}, or {@code User:*} for everyone
 * @param host an address, a range such as {@code 10.0.0.0/8}, or {@code *}
 */
public record Acl(ResourcePattern resources, String principal, String host, AclOperation operation, boolean allows) {
    public static final byte DENY = 2;
    public static final byte ALLOW = 3;

    private static final String EVERYONE = "User:*";

    public byte permissionType() {
        return allows ? ALLOW : DENY;
    }

    /** Whether it matches the principal, host and operation. The caller matches the resource. */
    public boolean appliesTo(String asker, InetAddress from, AclOperation wanted) {
        return (principal.equals(asker) || principal.equals(EVERYONE))
                && (operation == wanted
                        || operation == AclOperation.ALL
                        || (allows && operation.allowingImplies(wanted)))
                && HostAddresses.include(host, from);
    }

    void write(WireWriter out) {
        out.int8(resources.type().code());
        out.string(resources.name());
        out.bool(resources.prefixed());
        out.string(principal);
        out.string(host);
        out.int8(operation.code());
        out.bool(allows);
    }

    static Acl read(WireReader in) {
        return new Acl(
                new ResourcePattern(known(ResourceType.of(in.int8())), in.string(), in.bool()),
                in.string(),
                in.string(),
                known(AclOperation.of(in.int8())),
                in.bool());
    }

    private static <T> T known(@Nullable T value) {
        if (value == null) {
            throw new MalformedException("an ACL has an unknown resource type or operation");
        }
        return value;
    }
}
