package io.brooklet.coordinator.membership;

import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.Message;
import io.brooklet.wire.stored.ConsumerGroupMemberMetadataKey;
import io.brooklet.wire.stored.ConsumerGroupMetadataKey;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The five kinds of record that a protocol keeps a group in, as Kafka lays them out in {@code __consumer_offsets}.
 *
 * @param <M> a member's profile: what it has said about itself
 * @param <U> a unit
 * @param epoch the group epoch, with a hash of the topics that it was raised for
 * @param targetEpoch the epoch of the target, with when it was computed
 */
public record GroupRecordLayout<M, U>(
        Part<Stamp> epoch,
        Part<M> profile,
        Part<Stamp> targetEpoch,
        Part<Set<U>> target,
        Part<CurrentAssignment<U>> holding) {
    /** An epoch, and one fact about it. */
    public record Stamp(int epoch, long detail) {}

    /** A kind of record. In every protocol the key is a group id, or that and a member id, and the value has version 0. */
    public record Part<T>(short type, Function<T, Message> encode, StoredRecord.Decoder<T> decode) {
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
