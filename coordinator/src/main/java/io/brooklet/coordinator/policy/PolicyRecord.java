package io.brooklet.coordinator.policy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.Message;
import io.brooklet.wire.WireReader;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A metadata log record for an ACL, credential or quota. Its layout is part of the data folder's format. */
public sealed interface PolicyRecord {
    short ACL = 4;
    short CREDENTIAL = 5;
    short QUOTAS = 6;
    short VERSION = 0;

    StoredRecord encode();

    static PolicyRecord decode(StoredRecord record) {
        return switch (record.type()) {
            case ACL ->
                new AclChange(
                        record.readKey((in, version) -> Acl.read(in)),
                        record.readValue(VERSION, (in, version) -> true) != null);
            case CREDENTIAL ->
                new CredentialChange(
                        record.readKey((in, version) -> new ScramCredential.Key(in.string(), in.int8())),
                        record.readValue(
                                VERSION,
                                (in, version) -> new ScramCredential(bytes(in), in.int32(), bytes(in), bytes(in))));
            case QUOTAS ->
                new QuotasChange(
                        record.readKey((in, version) -> QuotaEntity.read(in)),
                        requireNonNullElse(record.readValue(VERSION, (in, version) -> readRates(in)), Map.of()));
            default -> throw record.unknownType();
        };
    }

    private static Bytes bytes(WireReader in) {
        return requireNonNull(in.bytes(true, false));
    }

    private static Map<String, Double> readRates(WireReader in) {
        var rates = new TreeMap<String, Double>();
        for (int left = in.int32(); left > 0; left--) {
            rates.put(in.string(), in.float64());
        }
        return rates;
    }

    /** The whole ACL is the record's key, and the value is empty. */
    record AclChange(Acl acl, boolean exists) implements PolicyRecord {
        @Override
        public StoredRecord encode() {
            Message key = (out, version) -> acl.write(out);
            return exists ? StoredRecord.of(ACL, key, VERSION, (out, version) -> {}) : StoredRecord.tombstone(ACL, key);
        }
    }

    /** A null credential deletes it. */
    record CredentialChange(
            ScramCredential.Key key, @Nullable ScramCredential credential) implements PolicyRecord {
        @Override
        public StoredRecord encode() {
            Message stored = (out, version) -> {
                out.string(key.user());
                out.int8(key.mechanism());
            };
            ScramCredential value = credential;
            return value == null
                    ? StoredRecord.tombstone(CREDENTIAL, stored)
                    : StoredRecord.of(CREDENTIAL, stored, VERSION, (out, version) -> {
                        out.bytes(value.salt(), true, false);
                        out.int32(value.iterations());
                        out.bytes(value.storedKey(), true, false);
                        out.bytes(value.serverKey(), true, false);
                    });
        }
    }

    /** All the quotas that an entity now has, by Kafka's names for them. */
    record QuotasChange(QuotaEntity entity, Map<String, Double> rates) implements PolicyRecord {
        @Override
        public StoredRecord encode() {
            Message key = (out, version) -> entity.write(out);
            return rates.isEmpty()
                    ? StoredRecord.tombstone(QUOTAS, key)
                    : StoredRecord.of(QUOTAS, key, VERSION, (out, version) -> {
                        out.int32(rates.size());
                        new TreeMap<>(rates).forEach((name, rate) -> {
                            out.string(name);
                            out.float64(rate);
                        });
                    });
        }
    }
}
