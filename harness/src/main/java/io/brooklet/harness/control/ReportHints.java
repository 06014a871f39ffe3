package io.brooklet.harness.control;

import io.brooklet.admin.inspect.LogSummary;
import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.GroupProgress;
import io.brooklet.admin.operation.Leaders;
import io.brooklet.admin.operation.LogQueries;
import io.brooklet.admin.operation.Phrases;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.settings.Spelling;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.sharepartition.SharePartitionOffset;
import io.brooklet.harness.journal.RequestJournal;
import io.brooklet.wire.Printable;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for the usual reasons why a test did not get its records. */
record ReportHints(AdminOperations operations, GroupProgress progress, RequestJournal journal) {
    /** Shorter names are all within one typo of each other. */
    private static final int MIN_MISSPELT_LENGTH = 5;

    private static final Pattern DIGITS = Pattern.compile("[0-9]");

    /** {@code awaitedTopic} is one that the test has named, though perhaps no client has. */
    List<String> find(@Nullable String awaitedTopic) {
        var hints = new ArrayList<String>();
        addLateStarts(hints);
        addLateShareGroups(hints);
        addOpenTransactions(hints);
        var named = new LinkedHashMap<String, String>();
        if (awaitedTopic != null) {
            named.put(awaitedTopic, "The test");
        }
        journal.clientsByTopic()
                .forEach((topic, clientId) -> named.putIfAbsent(topic, "Client " + Printable.of(clientId)));
        named.forEach((topic, who) -> addMisspelling(topic, who, hints));
        if (journal.entries().isEmpty()) {
            hints.add("No client has sent a request. If the test has one, is its bootstrap.servers the address above?");
        }
        return hints;
    }

    private Partitions partitions() {
        return progress.topics();
    }

    private void addLateStarts(List<String> hints) {
        var missedByClient = new TreeMap<String, SortedSet<TopicPartition>>();
        journal.starts().lateStarts().forEach((reading, offset) -> {
            if (hasRecordsBelow(reading.partition(), offset)) {
                missedByClient
                        .computeIfAbsent(reading.clientId(), first -> new TreeSet<>())
                        .add(reading.partition());
            }
        });
        missedByClient.forEach(
                (clientId, missed) -> hints.add("Client " + Printable.of(clientId) + " began at the latest offset of "
                        + Phrases.list(missed)
                        + " after records had been sent there, and so missed them. Set auto.offset.reset=earliest,"
                        + " or wait until its group is assigned before sending."));
    }

    private void addLateShareGroups(List<String> hints) {
        for (GroupView group : progress.groups()) {
            if (group.isShareGroup() && !journal.starts().wasServed(group.id())) {
                Map<TopicPartition, SharePartitionOffset> missed = progress.shareOffsets(group);
                missed.entrySet()
                        .removeIf(each ->
                                !hasRecordsBelow(each.getKey(), each.getValue().startOffset()));
                if (!missed.isEmpty()) {
                    hints.add("Share group " + Printable.of(group.id()) + " began at the latest offset of "
                            + Phrases.list(missed.keySet())
                            + " after records had been sent there, and so missed them. Give the group"
                            + " share.auto.offset.reset=earliest, or wait until it is assigned before sending.");
                }
            }
        }
    }

    private boolean hasRecordsBelow(TopicPartition id, long offset) {
        return logsOf(List.of(id)).anyMatch(log -> log.offsets().start() < offset);
    }

    private Stream<LogSummary> logsOf(List<TopicPartition> ids) {
        return operations.leaders().askEach(ids, LogQueries.Summarize::new).values().stream();
    }

    private void addOpenTransactions(List<String> hints) {
        var byProducer = new TreeMap<Long, List<TopicPartition>>();
        List<TopicPartition> all = partitions().topics().stream()
                .flatMap(topic -> Leaders.partitionsOf(topic).stream())
                .toList();
        operations
                .leaders()
                .askEach(all, LogQueries.ListOpenProducers::new)
                .forEach((id, producerIds) -> producerIds.forEach(producerId -> byProducer
                        .computeIfAbsent(producerId, first -> new ArrayList<>())
                        .add(id)));
        Map<Long, String> names = new HashMap<>();
        operations
                .groups()
                .transactions()
                .items()
                .forEach(open -> names.put(open.producerId(), Printable.of(open.transactionalId())));
        byProducer.forEach((producerId, open) -> hints.add("The transaction of "
                + names.getOrDefault(producerId, "producer " + producerId) + " is still open in " + Phrases.list(open)
                + ". A read_committed consumer gets nothing from there on until it is committed or aborted."));
    }

    /** A misspelt name is unknown, or was created empty beside the topic that has the records. Numbered topics are meant. */
    private void addMisspelling(String name, String who, List<String> hints) {
        boolean exists = partitions().topic(name) != null;
        if (name.length() < MIN_MISSPELT_LENGTH || hasRecords(name)) {
            return;
        }
        String meant = Spelling.nearest(
                name,
                operations.topicAdmin().names().stream()
                        .filter(other ->
                                !withoutDigits(other).equals(withoutDigits(name)) && (!exists || hasRecords(other)))
                        .toList());
        if (meant != null) {
            hints.add(who + " asked for topic " + Printable.of(name)
                    + (exists ? ", which is empty, while " : ", which does not exist, while ") + Printable.of(meant)
                    + (exists ? " has records" : " does") + ". Is one of the names misspelt?");
        }
    }

    private boolean hasRecords(String topic) {
        Topic found = partitions().topic(topic);
        return found != null
                && logsOf(Leaders.partitionsOf(found))
                        .anyMatch(log -> log.offsets().highWatermark() > 0);
    }

    private static String withoutDigits(String name) {
        return DIGITS.matcher(name).replaceAll("");
    }
}
