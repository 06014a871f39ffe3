package io.brooklet.coordinator.policy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** All the ACLs, credentials and quotas. One thread changes them, and any may read. */
public final class SecurityPolicies {
    private final Map<ResourcePattern, Set<Acl>> literalAcls = new ConcurrentHashMap<>();
    private final Map<ResourcePattern, Set<Acl>> prefixedAcls = new ConcurrentHashMap<>();
    private final Map<ScramCredential.Key, ScramCredential> credentials = new ConcurrentHashMap<>();
    private final Map<QuotaEntity, Map<String, Double>> quotas = new ConcurrentHashMap<>();
    private final AtomicLong aclChanges = new AtomicLong();

    public void apply(PolicyRecord record) {
        if (record instanceof PolicyRecord.AclChange change) {
            apply(change);
        } else if (record instanceof PolicyRecord.CredentialChange change) {
            credentials.compute(change.key(), (key, old) -> change.credential());
        } else if (record instanceof PolicyRecord.QuotasChange change) {
            quotas.compute(
                    change.entity(), (entity, old) -> change.rates().isEmpty() ? null : Map.copyOf(change.rates()));
        }
    }

    public List<Acl> acls() {
        return Stream.concat(literalAcls.values().stream(), prefixedAcls.values().stream())
                .flatMap(Set::stream)
                .toList();
    }

    /** The ACLs that match a resource, for all principals. */
    public List<Acl> aclsOn(ResourceType type, String name) {
        var found = new ArrayList<>(literalAcls.getOrDefault(new ResourcePattern(type, name, false), Set.of()));
        found.addAll(literalAcls.getOrDefault(new ResourcePattern(type, ResourcePattern.WILDCARD, false), Set.of()));
        prefixedAcls.forEach((resources, acls) -> {
            if (resources.type() == type && resources.include(name)) {
                found.addAll(acls);
            }
        });
        return found;
    }

    /** Rises after every change to the ACLs. */
    public long aclChanges() {
        return aclChanges.get();
    }

    public Map<ScramCredential.Key, ScramCredential> credentials() {
        return Collections.unmodifiableMap(credentials);
    }

    public Map<QuotaEntity, Map<String, Double>> quotas() {
        return Collections.unmodifiableMap(quotas);
    }

    private void apply(PolicyRecord.AclChange change) {
        ResourcePattern resources = change.acl().resources();
        (resources.prefixed() ? prefixedAcls : literalAcls).compute(resources, (same, old) -> {
            Set<Acl> acls = old != null ? old : ConcurrentHashMap.newKeySet();
            if (change.exists()) {
                acls.add(change.acl());
            } else {
                acls.remove(change.acl());
            }
            return acls.isEmpty() ? null : acls;
        });
        aclChanges.incrementAndGet();
    }
}
