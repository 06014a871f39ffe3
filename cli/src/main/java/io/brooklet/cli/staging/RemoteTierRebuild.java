package io.brooklet.cli.staging;

import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.coordinator.metadata.MetadataRecord;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.PartitionKeys;
import io.brooklet.storage.tier.PartitionRebuild;
import io.brooklet.storage.tier.TopicDescription;
import io.brooklet.time.Clock;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds a data folder from the topics in tiered storage, without downloading any records. */
public record RemoteTierRebuild(ObjectStore store, BrokerSettings settings, Consumer<String> report) {

    /** Selects the topics to rebuild. They must belong to one cluster and have distinct names. */
    public List<TopicDescription> choose(@Nullable String clusterId, List<String> skippedFolders) throws IOException {
        Set<String> skipped = skippedFolders.stream()
                .map(folder -> folder.endsWith("/") ? folder : folder + "/")
                .collect(Collectors.toSet());
        List<TopicDescription> topics = TopicDescription.allIn(store, skipped).stream()
                .filter(topic -> clusterId == null || topic.clusterId().equals(clusterId))
                .toList();
        if (topics.isEmpty()) {
            throw new ImportException("There is no topic in " + settings.text(BrokerSetting.REMOTE_URL)
                    + (clusterId == null ? ": check the address." : " of that cluster: check the id."));
        }
        Map<String, List<String>> clusters = group(topics, TopicDescription::clusterId, TopicDescription::name);
        if (clusters.size() > 1) {
            throw new ImportException(
                    "The store has the topics of several clusters, " + clusters + ": choose one with --cluster-id.");
        }
        group(topics, TopicDescription::name, TopicDescription::folder).forEach((name, folders) -> {
            if (folders.size() > 1) {
                throw new ImportException("The store has several topics named " + name + ", in " + folders
                        + ": leave out all but one with --skip.");
            }
        });
        return topics;
    }

    public void run(List<TopicDescription> topics) throws IOException {
        Path target = settings.dataFolders().get(0);
        int lostEpoch =
                topics.stream().mapToInt(TopicDescription::leaderEpoch).max().orElse(0);
        var records = new ArrayList<StoredRecord>();
        // Running producers hold ids that only the lost disk recorded. The time in ms is above any such id.
        records.add(new MetadataRecord.ProducerIdsReserved(Clock.SYSTEM.wallMs()).encode());
        try (var staging = new StagingFolder(target, settings, topics.get(0).clusterId(), lostEpoch)) {
            for (TopicDescription described : topics) {
                var topic =
                        new Topic(described.name(), described.id(), described.partitionCount(), described.settings());
                for (int index = 0; index < topic.partitionCount(); index++) {
                    rebuild(topic, new TopicPartition(topic.name(), index), staging);
                }
                records.add(new MetadataRecord.TopicPut(topic).encode());
            }
            staging.writeMetadata(records);
            staging.publish();
        }
        report.accept("Rebuilt " + target
                + ". Records that had not been uploaded, groups' offsets, ACLs and credentials are not in it.");
    }

    private void rebuild(Topic topic, TopicPartition partition, StagingFolder staging) throws IOException {
        var found = PartitionRebuild.of(store, PartitionKeys.of(topic.name(), topic.id(), partition.partition()));
        long startOffset = staging.adopt(topic, partition, found, store);
        long endOffset = found.catalog().endOffset();
        report.accept(partition + ": "
                + (startOffset == endOffset ? "no records" : "offsets " + startOffset + " to " + (endOffset - 1))
                + (found.gaps().isEmpty() ? "." : ". The store lacks " + String.join(", ", found.gaps()) + "."));
    }

    private static Map<String, List<String>> group(
            List<TopicDescription> topics,
            Function<TopicDescription, String> by,
            Function<TopicDescription, String> shown) {
        return topics.stream()
                .collect(Collectors.groupingBy(by, TreeMap::new, Collectors.mapping(shown, Collectors.toList())));
    }
}
