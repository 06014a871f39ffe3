package io.brooklet.cli.dump;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.metadata.MetadataRecord;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.storage.LogStore;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.stored.GroupMetadataKey;
import io.brooklet.wire.stored.GroupMetadataValue;
import io.brooklet.wire.stored.OffsetCommitKey;
import io.brooklet.wire.stored.OffsetCommitValue;
import io.brooklet.wire.stored.TransactionLogKey;
import io.brooklet.wire.stored.TransactionLogValue;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How a record's key and value are shown. */
enum Decoder {
    PLAIN,
    OFFSETS,
    TRANSACTIONS,
    METADATA;

    /** Before Kafka 0.9, an offset's key had this type and the same layout. */
    private static final short FIRST_OFFSET_KEY = 0;

    /** The one that was asked for, or else the one that the file's folder calls for. */
    static Decoder choose(Path file, DumpOptions options) {
        if (!options.decoders().isEmpty()) {
            return options.decoders().get(0);
        }
        Path folder = file.toAbsolutePath().normalize().getParent();
        String name = folder == null ? "" : String.valueOf(folder.getFileName());
        if (name.matches(Topic.CONSUMER_OFFSETS + "-\\d+")) {
            return OFFSETS;
        }
        if (name.matches(Topic.TRANSACTION_STATE + "-\\d+")) {
            return TRANSACTIONS;
        }
        return name.equals(LogStore.METADATA_FOLDER) ? METADATA : PLAIN;
    }

    /** A record that passed its checksum but has an unknown layout is not damage: Kafka has many more types. */
    Fields decode(LogRecord record) {
        var stored = new StoredRecord(requireNonNullElse(record.key(), Bytes.EMPTY), record.value());
        try {
            return switch (this) {
                case PLAIN -> pair(record.key(), record.value());
                case OFFSETS -> ofOffsets(stored);
                case TRANSACTIONS -> ofTransactions(stored);
                case METADATA -> ofMetadata(stored);
            };
        } catch (MalformedException e) {
            return new Fields().with("undecoded", e.getMessage()).withAll(pair(record.key(), record.value()));
        }
    }

    private static Fields ofOffsets(StoredRecord record) {
        return switch (record.type()) {
            case FIRST_OFFSET_KEY, OffsetCommitKey.KEY ->
                named("OffsetCommit")
                        .withAll(pair(
                                record.readKey(OffsetCommitKey::read),
                                record.readValue(OffsetCommitValue.NEWEST_VERSION, OffsetCommitValue::read)));
            case GroupMetadataKey.KEY ->
                named("GroupMetadata")
                        .withAll(pair(
                                record.readKey(GroupMetadataKey::read),
                                record.readValue(GroupMetadataValue.NEWEST_VERSION, GroupMetadataValue::read)));
            default -> throw record.unknownType();
        };
    }

    private static Fields ofTransactions(StoredRecord record) {
        if (record.type() != TransactionLogKey.KEY) {
            throw record.unknownType();
        }
        return named("TransactionLog")
                .withAll(pair(
                        record.readKey(TransactionLogKey::read),
                        record.readValue(TransactionLogValue.NEWEST_VERSION, TransactionLogValue::read)));
    }

    private static Fields ofMetadata(StoredRecord record) {
        if (record.type() == MetadataRecord.PRODUCER_IDS && record.value() == null) {
            throw new MalformedException("a reservation of producer ids has no value");
        }
        MetadataRecord decoded = MetadataRecord.decode(record);
        return named(decoded.getClass().getSimpleName()).with("payload", decoded);
    }

    private static Fields named(String layout) {
        return new Fields().with("layout", layout);
    }

    private static Fields pair(@Nullable Object key, @Nullable Object value) {
        return new Fields().with("key", key).with("payload", value);
    }
}
