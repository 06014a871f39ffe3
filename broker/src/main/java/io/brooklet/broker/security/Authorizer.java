package io.brooklet.broker.security;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.coordinator.policy.Acl;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.policy.ResourceType;
import io.brooklet.coordinator.policy.SecurityPolicies;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks ACLs as Kafka's standard authorizer does: DENY overrides ALLOW, and a super user may do everything. */
public record Authorizer(SecurityPolicies policies, Set<String> superUsers, boolean allowsWhereNoAcl) {
    /** Null if the settings name no authorizer. */
    public static @Nullable Authorizer of(BrokerSettings settings, SecurityPolicies policies) {
        if (requireNonNull(settings.text(BrokerSetting.AUTHORIZER)).isEmpty()) {
            return null;
        }
        Set<String> superUsers = Arrays.stream(
                        requireNonNull(settings.text(BrokerSetting.SUPER_USERS)).split(";", -1))
                .map(String::strip)
                .collect(Collectors.toUnmodifiableSet());
        return new Authorizer(policies, superUsers, settings.flag(BrokerSetting.ALLOW_IF_NO_ACL));
    }

    boolean allows(String principal, InetAddress from, AclOperation operation, ResourceType type, String name) {
        if (superUsers.contains(principal)) {
            return true;
        }
        List<Acl> acls = policies.aclsOn(type, name);
        boolean allowed = acls.isEmpty() && allowsWhereNoAcl;
        for (Acl acl : acls) {
            if (acl.appliesTo(principal, from, operation)) {
                if (!acl.allows()) {
                    return false;
                }
                allowed = true;
            }
        }
        return allowed;
    }

    /** Whether the operation is allowed on at least one resource of the type. */
    boolean allowsOnSome(String principal, InetAddress from, AclOperation operation, ResourceType type) {
        Stream<String> named = policies.acls().stream()
                .filter(acl ->
                        acl.allows() && acl.resources().type() == type && acl.appliesTo(principal, from, operation))
                .map(acl -> acl.resources().name() + (acl.resources().prefixed() ? "\0" : ""));
        return Stream.concat(Stream.of("\0"), named).anyMatch(name -> allows(principal, from, operation, type, name));
    }
}
