package io.brooklet.coordinator.metadata;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.policy.PolicyRecord;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.Message;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A record of the metadata log. These layouts are part of the data folder's format. */
public sealed interface MetadataRecord {
    short TOPIC = 0;
    short PRODUCER_IDS = 1;
    short BROKER_SETTINGS = 2;
    short GROUP_SETTINGS = 3;
    short LAYOUT = 7;
    short VERSION = 0;

    /** That of a topic which has replica lists. */
    short VERSION_WITH_REPLICAS = 1;

    /** That of a cluster's topic. */
    short VERSION_WITH_PLACEMENTS = 2;

    StoredRecord encode();

    static MetadataRecord decode(StoredRecord record) {
        return switch (record.type()) {
            case TOPIC -> {
                String name = record.readKey((in, version) -> in.string());
                TopicPut put =
                        record.readValue(VERSION_WITH_PLACEMENTS, (in, version) -> TopicPut.read(name, in, version));
                yield put == null ? new TopicRemoved(name) : put;
            }
            case PRODUCER_IDS ->
                new ProducerIdsReserved(requireNonNull(record.readValue(VERSION, (in, version) -> in.int64())));
            case BROKER_SETTINGS ->
                new BrokerSettingsPut(
                        record.readKey((in, version) -> in.string()),
                        requireNonNull(record.readValue(VERSION, (in, version) -> readSettings(in))));
            case GROUP_SETTINGS ->
                new GroupSettingsPut(
                        record.readKey((in, version) -> in.string()),
                        requireNonNullElse(record.readValue(VERSION, (in, version) -> readSettings(in)), Map.of()));
            case LAYOUT ->
                new LayoutPut(requireNonNullElse(
                        record.readValue(VERSION, (in, version) -> ClusterLayout.read(in)), ClusterLayout.NONE));
            default -> new PolicyChange(PolicyRecord.decode(record));
        };
    }

    private static Map<String, String> readSettings(WireReader in) {
        var settings = new TreeMap<String, String>();
        for (int left = in.int32(); left > 0; left--) {
            settings.put(in.string(), in.string());
        }
        return settings;
    }

    private static void writeSettings(Map<String, String> settings, WireWriter out) {
        out.int32(settings.size());
        settings.forEach((name, value) -> {
            out.string(name);
            out.string(value);
        });
    }

    /** All dynamic settings of one broker, or the cluster-wide defaults if the broker id is empty. */
    record BrokerSettingsPut(String broker, Map<String, String> settings) implements MetadataRecord {
        @Override
        public StoredRecord encode() {
            return StoredRecord.of(
                    BROKER_SETTINGS,
                    (out, version) -> out.string(broker),
                    VERSION,
                    (out, version) -> writeSettings(settings, out));
        }
    }

    /** All settings of one group id, whether or not the group exists. */
    record GroupSettingsPut(String groupId, Map<String, String> settings) implements MetadataRecord {
        @Override
        public StoredRecord encode() {
            Message key = (out, version) -> out.string(groupId);
            return settings.isEmpty()
                    ? StoredRecord.tombstone(GROUP_SETTINGS, key)
                    : StoredRecord.of(GROUP_SETTINGS, key, VERSION, (out, version) -> writeSettings(settings, out));
        }
    }

    /** An ACL, a credential or a quota was set or removed. */
    record PolicyChange(PolicyRecord policy) implements MetadataRecord {
        @Override
        public StoredRecord encode() {
            return policy.encode();
        }
    }

    record TopicPut(Topic topic) implements MetadataRecord {
        @Override
        public StoredRecord encode() {
            short valueVersion = !topic.placements().isEmpty()
                    ? VERSION_WITH_PLACEMENTS
                    : topic.replicas().isEmpty() ? VERSION : VERSION_WITH_REPLICAS;
            return StoredRecord.of(TOPIC, (out, version) -> out.string(topic.name()), valueVersion, (out, version) -> {
                out.uuid(topic.id());
                out.int32(topic.partitionCount());
                writeSettings(topic.settings(), out);
                if (valueVersion >= VERSION_WITH_REPLICAS) {
                    out.int32(topic.replicas().size());
                    topic.replicas().forEach(replicas -> NodeIds.write(replicas, out));
                }
                topic.placements().forEach(placement -> placement.write(out));
            });
        }

        private static TopicPut read(String name, WireReader in, int version) {
            var topic = new Topic(name, in.uuid(), in.int32(), readSettings(in));
            var replicas = new ArrayList<List<Integer>>();
            for (int left = version >= VERSION_WITH_REPLICAS ? in.int32() : 0; left > 0; left--) {
                replicas.add(NodeIds.read(in));
            }
            var placements = new ArrayList<Placement>();
            while (version >= VERSION_WITH_PLACEMENTS && placements.size() < topic.partitionCount()) {
                placements.add(Placement.read(in));
            }
            return new TopicPut(topic.placed(replicas, placements));
        }
    }

    record LayoutPut(ClusterLayout layout) implements MetadataRecord {
        @Override
        public StoredRecord encode() {
            return StoredRecord.of(LAYOUT, (out, version) -> {}, VERSION, (out, version) -> layout.write(out));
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
