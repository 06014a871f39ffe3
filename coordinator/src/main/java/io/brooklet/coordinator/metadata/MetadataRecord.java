package io.brooklet.coordinator.metadata;

import static java.util.Objects.requireNonNull;

import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.WireReader;
import java.util.HashMap;

/** A record of the metadata log. These layouts are part of the data folder's format. */
public sealed interface MetadataRecord {
    short TOPIC = 0;
    short PRODUCER_IDS = 1;
    short VERSION = 0;

    StoredRecord encode();

    static MetadataRecord decode(StoredRecord record) {
        return switch (record.type()) {
            case TOPIC -> {
                String name = record.readKey((in, version) -> in.string());
                TopicPut put = record.readValue(VERSION, (in, version) -> TopicPut.read(name, in));
                yield put == null ? new TopicRemoved(name) : put;
            }
            case PRODUCER_IDS ->
                new ProducerIdsReserved(requireNonNull(record.readValue(VERSION, (in, version) -> in.int64())));
            default -> throw record.unknownType();
        };
    }

    /** A topic was created or changed. */
    record TopicPut(Topic topic) implements MetadataRecord {
        @Override
        public StoredRecord encode() {
            return StoredRecord.of(TOPIC, (out, version) -> out.string(topic.name()), VERSION, (out, version) -> {
                out.uuid(topic.id());
                out.int32(topic.partitionCount());
                out.int32(topic.settings().size());
                topic.settings().forEach((name, value) -> {
                    out.string(name);
                    out.string(value);
                });
            });
        }

        private static TopicPut read(String name, WireReader in) {
            Uuid id = in.uuid();
            int partitionCount = in.int32();
            var settings = new HashMap<String, String>();
            for (int left = in.int32(); left > 0; left--) {
                settings.put(in.string(), in.string());
            }
            return new TopicPut(new Topic(name, id, partitionCount, settings));
        }
    }

    record TopicRemoved(String name) implements MetadataRecord {
        @Override
        public StoredRecord encode() {
            return StoredRecord.tombstone(TOPIC, (out, version) -> out.string(name));
        }
    }

    /** Producer ids below {@code endId} may have been handed out. */
    record ProducerIdsReserved(long endId) implements MetadataRecord {
        @Override
        public StoredRecord encode() {
            return StoredRecord.of(PRODUCER_IDS, (out, version) -> {}, VERSION, (out, version) -> out.int64(endId));
        }
    }
}
