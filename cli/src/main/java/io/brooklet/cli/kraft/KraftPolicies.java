package io.brooklet.cli.kraft;

import io.brooklet.coordinator.policy.Acl;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.policy.PolicyRecord;
import io.brooklet.coordinator.policy.QuotaEntity;
import io.brooklet.coordinator.policy.ResourcePattern;
import io.brooklet.coordinator.policy.ResourceType;
import io.brooklet.coordinator.policy.ScramCredential;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.stored.AccessControlEntryRecord;
import io.brooklet.wire.stored.ClientQuotaRecord;
import io.brooklet.wire.stored.RemoveAccessControlEntryRecord;
import io.brooklet.wire.stored.RemoveUserScramCredentialRecord;
import io.brooklet.wire.stored.UserScramCredentialRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The ACLs, SCRAM credentials and client quotas that result from replaying KRaft's metadata log. */
final class KraftPolicies {
    private final Map<Uuid, Acl> acls = new LinkedHashMap<>();
    private final Map<ScramCredential.Key, ScramCredential> credentials = new LinkedHashMap<>();
    private final Map<QuotaEntity, Map<String, Double>> quotas = new LinkedHashMap<>();

    void accept(KraftRecord record) {
        switch (record.type()) {
            case AccessControlEntryRecord.KEY ->
                add(record.read(AccessControlEntryRecord.NEWEST_VERSION, AccessControlEntryRecord::read));
            case RemoveAccessControlEntryRecord.KEY ->
                acls.remove(
                        record.read(RemoveAccessControlEntryRecord.NEWEST_VERSION, RemoveAccessControlEntryRecord::read)
                                .id());
            case UserScramCredentialRecord.KEY -> {
                var user = record.read(UserScramCredentialRecord.NEWEST_VERSION, UserScramCredentialRecord::read);
                credentials.put(
                        new ScramCredential.Key(user.name(), user.mechanism()),
                        new ScramCredential(user.salt(), user.iterations(), user.storedKey(), user.serverKey()));
            }
            case RemoveUserScramCredentialRecord.KEY -> {
                var user = record.read(
                        RemoveUserScramCredentialRecord.NEWEST_VERSION, RemoveUserScramCredentialRecord::read);
                credentials.remove(new ScramCredential.Key(user.name(), user.mechanism()));
            }
            case ClientQuotaRecord.KEY ->
                change(record.read(ClientQuotaRecord.NEWEST_VERSION, ClientQuotaRecord::read));
            default -> {}
        }
    }

    List<PolicyRecord> records() {
        var records = new ArrayList<PolicyRecord>();
        acls.values().forEach(acl -> records.add(new PolicyRecord.AclChange(acl, true)));
        credentials.forEach((key, credential) -> records.add(new PolicyRecord.CredentialChange(key, credential)));
        quotas.forEach((entity, rates) -> records.add(new PolicyRecord.QuotasChange(entity, rates)));
        return records;
    }

    /** An unknown ACL fails the import, because dropping it might remove a DENY rule. */
    private void add(AccessControlEntryRecord entry) {
        ResourceType type = ResourceType.of(entry.resourceType());
        AclOperation operation = AclOperation.of(entry.operation());
        if (type == null || operation == null) {
            throw new MalformedException("an ACL has an unknown resource type or operation");
        }
        var resources =
                new ResourcePattern(type, entry.resourceName(), entry.patternType() == ResourcePattern.PREFIXED);
        acls.put(
                entry.id(),
                new Acl(resources, entry.principal(), entry.host(), operation, entry.permissionType() == Acl.ALLOW));
    }

    private void change(ClientQuotaRecord quota) {
        var names = new HashMap<String, Optional<String>>();
        quota.entity().forEach(part -> names.put(part.entityType(), Optional.ofNullable(part.entityName())));
        Map<String, Double> rates = quotas.computeIfAbsent(new QuotaEntity(names), entity -> new TreeMap<>());
        if (quota.remove()) {
            rates.remove(quota.key());
        } else {
            rates.put(quota.key(), quota.value());
        }
    }
}
