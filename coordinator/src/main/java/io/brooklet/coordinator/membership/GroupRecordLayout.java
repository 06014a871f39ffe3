package io.brooklet.coordinator.membership;

import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.Message;
import io.brooklet.wire.stored.ConsumerGroupMemberMetadataKey;
import io.brooklet.wire.stored.ConsumerGroupMetadataKey;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The five record types in which a consumer, Streams or share group is stored in {@code __consumer_offsets}.
 *
 * @param <M> the member metadata
 * @param <U> the unit of assignment
 * @param epoch the group epoch, with the hash of the topics at that epoch
 * @param targetEpoch the target assignment's epoch, with the time when it was computed
 */
public record GroupRecordLayout<M, U>(
        RecordType<Stamp> epoch,
        RecordType<M> metadata,
        RecordType<Stamp> targetEpoch,
        RecordType<Set<U>> target,
        RecordType<CurrentAssignment<U>> assignment) {
    /** An epoch with its topics hash or its timestamp. */
    public record Stamp(int epoch, long detail) {}

    /** One record type's codec. The key is a group id, or a group id and a member id. The value has version 0. */
    public record RecordType<T>(short type, Function<T, Message> encode, StoredRecord.Decoder<T> decode) {
        /** A null value gives a tombstone. */
        public StoredRecord ofGroup(String groupId, @Nullable T value) {
            return of(new ConsumerGroupMetadataKey(groupId), value);
        }

        StoredRecord ofMember(String groupId, String memberId, @Nullable T value) {
            return of(new ConsumerGroupMemberMetadataKey(groupId, memberId), value);
        }

        public @Nullable T read(StoredRecord record) {
            return record.readValue((short) 0, decode);
        }

        private StoredRecord of(Message key, @Nullable T value) {
            return value == null
                    ? StoredRecord.tombstone(type, key)
                    : StoredRecord.of(type, key, (short) 0, encode.apply(value));
        }
    }

    static String groupIdOf(StoredRecord record) {
        return record.readKey(ConsumerGroupMetadataKey::read).groupId();
    }

    static String memberIdOf(StoredRecord record) {
        return record.readKey(ConsumerGroupMemberMetadataKey::read).memberId();
    }
}
