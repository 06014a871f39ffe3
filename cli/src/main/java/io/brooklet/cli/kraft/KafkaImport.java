package io.brooklet.cli.kraft;

import io.brooklet.broker.partition.PartitionShardLog;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.cli.staging.ImportException;
import io.brooklet.cli.staging.StagingFolder;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.LogEntry;
import io.brooklet.time.Clock;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Imports a Kafka data folder: replays its KRaft metadata, copies its partitions, and converts its internal topics. */
final class KafkaImport {
    private static final int PROGRESS_STEPS = 10;

    private final BrokerSettings defaults = new SettingsBuilder().build(warning -> {});
    private final KraftState kraft = new KraftState();
    private final KafkaFolders source;
    private final Consumer<String> notices;
    private long totalBytes;
    private long copiedBytes;

    /** What was imported, without the internal topics. */
    record Summary(int topics, int partitions, long sizeBytes) {}

    private record Copy(Topic topic, TopicPartition partition, List<Path> files) {}

    KafkaImport(KafkaFolders source, Consumer<String> notices) {
        this.source = source;
        this.notices = notices;
    }

    Summary into(Path target) throws IOException {
        source.metadataLog().replay(new KraftRecord.Reader(kraft), notices);
        int nodeId = source.identity().nodeId();
        if (!kraft.isAllOn(nodeId)) {
            throw new ImportException(
                    "This is one node of a cluster, and other nodes have partitions: copy the cluster's records with MirrorMaker.");
        }
        var translation = new MetadataTranslation(kraft, defaults, notices);
        List<Topic> topics = translation.topics();
        List<Topic> own =
                topics.stream().filter(topic -> !Topic.isInternal(topic.name())).toList();
        List<Copy> copies = plan(own);
        warnOfUnlisted(topics);
        try (var staging =
                new StagingFolder(target, defaults, source.identity().clusterId(), kraft.highestLeaderEpoch())) {
            for (Copy copy : copies) {
                run(copy, staging);
            }
            for (Topic topic : topics) {
                if (Topic.isInternal(topic.name())) {
                    staging.writeState(topic, translateState(topic.name()));
                }
            }
            staging.writeMetadata(translation.records(topics, nodeId));
            staging.publish();
        }
        return new Summary(own.size(), copies.size(), totalBytes);
    }

    private void warnOfUnlisted(List<Topic> topics) throws IOException {
        Set<String> listed = topics.stream().map(Topic::name).collect(Collectors.toSet());
        for (String name : source.partitionFolders()) {
            if (!listed.contains(name.substring(0, name.lastIndexOf('-')))) {
                notices.accept("Left out the directory " + name + ", since Kafka's metadata has no such topic.");
            }
        }
    }

    private List<Copy> plan(List<Topic> topics) throws IOException {
        var copies = new ArrayList<Copy>();
        for (Topic topic : topics) {
            for (int index = 0; index < topic.partitionCount(); index++) {
                List<Path> files = logOf(topic, index).filesToCopy();
                copies.add(new Copy(topic, new TopicPartition(topic.name(), index), files));
                for (Path file : files) {
                    totalBytes += Files.size(file);
                }
            }
        }
        return copies;
    }

    private KafkaLog logOf(Topic topic, int index) throws IOException {
        var partition = new TopicPartition(topic.name(), index);
        KafkaLog log = source.logOf(partition, topic.id());
        if (log == null) {
            throw new ImportException(
                    "Kafka lists the partition " + partition
                            + ", and its directory is missing: name every directory of log.dirs, or start Kafka and stop it cleanly.");
        }
        return log;
    }

    private void run(Copy copy, StagingFolder staging) throws IOException {
        long tornBytes = staging.copy(
                copy.topic,
                copy.partition,
                copy.files,
                source.startOffsetOf(copy.partition),
                bytes -> advance(bytes, copy.partition));
        if (tornBytes > 0 && !source.crashed()) {
            throw new ImportException("Kafka stopped cleanly, yet the last " + tornBytes + " bytes of " + copy.partition
                    + " begin with a damaged batch: restore that segment, or delete the topic in Kafka.");
        }
        if (tornBytes > 0) {
            notices.accept("The last " + tornBytes + " bytes of " + copy.partition
                    + " are not whole batches. They are in a .torn file in its new directory.");
        }
    }

    private void advance(long bytes, TopicPartition partition) {
        long before = copiedBytes * PROGRESS_STEPS / totalBytes;
        copiedBytes += bytes;
        if (copiedBytes * PROGRESS_STEPS / totalBytes > before) {
            notices.accept("Copied " + copiedBytes * 100 / totalBytes + "%, and at " + partition + ".");
        }
    }

    private List<LogEntry> translateState(String name) throws IOException {
        Topic kafkaTopic = kraft.topics().stream()
                .filter(topic -> topic.name().equals(name))
                .findAny()
                .orElseThrow();
        var entries = new ArrayList<LogEntry>();
        for (int index = 0; index < kafkaTopic.partitionCount(); index++) {
            StateTranslation state = StateTranslation.of(name, Clock.SYSTEM.wallMs());
            logOf(kafkaTopic, index).replay(batch -> state.take(PartitionShardLog.entryOf(batch)), notices);
            entries.addAll(state.result());
        }
        return entries;
    }
}
