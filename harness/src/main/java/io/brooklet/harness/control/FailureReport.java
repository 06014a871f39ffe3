package io.brooklet.harness.control;

import io.brooklet.admin.inspect.LogSummary;
import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.ClusterGroups;
import io.brooklet.admin.operation.GroupProgress;
import io.brooklet.admin.operation.Leaders;
import io.brooklet.admin.operation.LogQueries;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.admin.operation.Phrases;
import io.brooklet.admin.operation.TopicAdmin;
import io.brooklet.broker.node.BrokerInstance;
import io.brooklet.broker.node.BrokerServer;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.RequestPartitions;
import io.brooklet.broker.simulation.SimulatedBrokers;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.membership.MemberView;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicNames;
import io.brooklet.harness.chaos.ChaosRun;
import io.brooklet.harness.fault.FaultInjector;
import io.brooklet.harness.finding.Finding;
import io.brooklet.harness.finding.Findings;
import io.brooklet.harness.journal.JournalEntry;
import io.brooklet.wire.Printable;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Builds the text that helps to explain a failed test: findings and hints first, and then topics, groups, faults and recent
 * requests.
 */
final class FailureReport {
    private static final int MAX_LINES = 40;

    private final StringBuilder text = new StringBuilder();
    private final TestHooks hooks;

    private FailureReport(TestHooks hooks) {
        this.hooks = hooks;
    }

    /** {@code awaitedTopic} is one that the test has named. */
    static String of(AdminOperations operations, TestHooks hooks, @Nullable String awaitedTopic) throws IOException {
        BrokerInstance instance = operations.instance();
        var report = new FailureReport(hooks);
        report.text.append("Brooklet at ").append(instance.bootstrapServers()).append('\n');
        var hints = new ArrayList<String>();
        if (hooks.disk.isFull()) {
            hints.add("The test has filled the disk, so nothing can be written or committed.");
        }
        BrokerServer node = instance.node();
        Findings findings = hooks.findings.findings(node);
        report.section("Findings", Lists.map(findings.findings(), Finding::toString));
        report.section("Suspicions", Lists.map(findings.suspicions(), Finding::toString));
        if (node == null) {
            hints.add("The broker has crashed, and has not been restarted.");
            report.section("Hints", hints);
        } else {
            List<String> ofBrokers = brokerHints(node.simulatedBrokers());
            hints.addAll(ofBrokers);
            var progress = operations.groupAdmin().progress();
            try {
                hints.addAll(new ReportHints(operations, progress, hooks.journal).find(awaitedTopic));
                if (ofBrokers.isEmpty()) { // Otherwise a broker may be why a member is silent.
                    hints.addAll(new MemberHints(progress, hooks.journal).find());
                }
            } catch (OperationException e) {
                hints.add("Some hints are missing. " + e.getMessage());
            }
            hints.addAll(report.faultHints(operations.topicAdmin()));
            hints.addAll(new SchemaHints(operations).find());
            report.section("Hints", hints);
            report.section("Topics", topics(operations));
            report.section("Groups", groups(operations.groups().views(), progress));
        }
        report.section(
                "Kafka would have refused", instance.traffic().leniencies().notices());
        report.section("Faults", report.faults());
        report.section("Chaos", chaos(hooks.chaos.run()));
        report.section("Recent requests", report.requests());
        return report.text.toString();
    }

    private static List<String> brokerHints(@Nullable SimulatedBrokers brokers) {
        if (brokers == null) {
            return List.of();
        }
        var hints = new ArrayList<String>();
        for (int id : brokers.ids()) {
            if (!brokers.isLive(id)) {
                hints.add("Broker " + id + " is not running.");
            } else if (brokers.isHeld(id)) {
                hints.add(
                        "Broker " + id + " is held as a follower, so the high watermark waits while it is in the ISR.");
            }
        }
        List<TopicPartition> all = brokers.trackAll().stream().sorted().toList();
        List<TopicPartition> offline = all.stream().filter(brokers::isOffline).toList();
        if (!offline.isEmpty()) {
            hints.add("No broker can lead " + Phrases.list(offline)
                    + ", so their records, groups and transactions are unavailable.");
        }
        List<TopicPartition> stuck =
                all.stream().filter(id -> brokers.highWatermarkLimit(id) < 0).toList();
        if (!stuck.isEmpty()) {
            hints.add("There are too few in-sync replicas for acks=all, or for new records to be read, in "
                    + Phrases.list(stuck) + ".");
        }
        return hints;
    }

    private void section(String title, List<String> lines) {
        if (!lines.isEmpty()) {
            text.append(title).append('\n');
            lines.stream()
                    .limit(MAX_LINES)
                    .forEach(line -> text.append("  ").append(line).append('\n'));
        }
        if (lines.size() > MAX_LINES) {
            text.append("  and ").append(lines.size() - MAX_LINES).append(" more\n");
        }
    }

    private static List<String> topics(AdminOperations operations) {
        var lines = new ArrayList<String>();
        for (HostedTopic hosted : operations.topicAdmin().all()) {
            List<TopicPartition> ids = Leaders.partitionsOf(hosted.topic());
            Map<TopicPartition, Long> counts =
                    operations.leaders().askEach(ids, id -> new LogQueries.Count(id, 0, Long.MAX_VALUE));
            Map<TopicPartition, LogSummary> logs =
                    operations.leaders().askEach(counts.keySet(), LogQueries.Summarize::new);
            List<String> ranges = Lists.map(ids, id -> {
                LogSummary log = logs.get(id);
                return log == null
                        ? "offline"
                        : log.offsets().start() + ".." + log.offsets().highWatermark();
            });
            lines.add(hosted.topic().name() + ": " + (counts.size() < ids.size() ? "at least " : "")
                    + Phrases.count(sum(counts), "committed record") + " in "
                    + Phrases.count(ranges.size(), "partition") + ", at offsets " + Phrases.list(ranges));
        }
        return lines.isEmpty() ? List.of("none") : lines;
    }

    private static List<String> groups(ClusterGroups.Listing<GroupView> groups, GroupProgress progress) {
        var lines = new ArrayList<String>();
        if (!groups.offline().isEmpty()) {
            lines.add("Some may be missing: " + Topic.CONSUMER_OFFSETS + " has "
                    + Phrases.count(groups.offline().size(), "offline partition") + ".");
        }
        for (GroupView group : groups.items().stream()
                .sorted(Comparator.comparing(GroupView::id))
                .toList()) {
            lines.add(Printable.of(group.id()) + ": " + group.type() + ", " + group.state() + ", lag "
                    + lagOf(group, progress));
            progress.endOffsets(group.offsets().keySet()).forEach((id, end) -> {
                long offset = group.offsets().getOrDefault(id, 0L);
                if (offset > end) {
                    lines.add("  its lag in " + id + " is unknown: offset " + offset + " is past the end, " + end);
                }
            });
            for (MemberView member : group.members()) {
                lines.add("  client " + Printable.of(member.clientId()) + " has "
                        + (member.partitions().isEmpty()
                                ? "no partitions"
                                : Phrases.list(member.partitions().stream()
                                        .map(FailureReport::name)
                                        .toList())));
            }
        }
        return lines.isEmpty() ? List.of("none") : lines;
    }

    private static String lagOf(GroupView group, GroupProgress progress) {
        try {
            Map<TopicPartition, Long> lag = progress.lag(group, Long.MAX_VALUE);
            List<String> behind = lag.entrySet().stream()
                    .filter(each -> each.getValue() > 0)
                    .map(each -> each.getValue() + " in " + each.getKey())
                    .toList();
            return (lag.size() < progress.partitionsWithLag(group).size() ? "at least " : "")
                    + sum(lag)
                    + (behind.isEmpty() ? "" : " (" + Phrases.list(behind) + ")");
        } catch (OperationException e) {
            return "unknown. " + e.getMessage();
        }
    }

    private static long sum(Map<TopicPartition, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    private List<String> faultHints(TopicAdmin topics) {
        var hints = new LinkedHashSet<String>();
        for (FaultInjector.Active fault : hooks.faults.all()) {
            String name = fault.rule().topic();
            Integer partition = fault.rule().partition();
            if (name == null || fault.hits() > 0) {
                continue;
            }
            Topic topic = topics.partitions().topic(name);
            if (topic == null) {
                hints.add("A fault has had no effect, because it names topic " + Printable.of(name)
                        + ", which does not exist" + OperationException.guess(name, topics.names()));
            } else if (partition != null && !topic.hasPartition(partition)) {
                hints.add("A fault has had no effect, because it names partition " + partition + " of topic "
                        + Printable.of(name) + ", which has " + Phrases.count(topic.partitionCount(), "partition")
                        + ".");
            }
        }
        return List.copyOf(hints);
    }

    private List<String> faults() {
        return hooks.faults.all().stream()
                .map(fault -> fault.rule() + ": " + Phrases.count(fault.hits(), "hit")
                        + (fault.isSpent() ? ", and spent" : " so far"))
                .toList();
    }

    private static List<String> chaos(@Nullable ChaosRun run) {
        if (run == null) {
            return List.of();
        }
        List<String> faults = run.faults();
        var lines = new ArrayList<>(faults.subList(Math.max(0, faults.size() - (MAX_LINES - 1)), faults.size()));
        long count = run.faultCount();
        lines.add(
                0,
                run.settings() + ": " + Phrases.count(count, "fault")
                        + (count > lines.size() ? ", the last " + lines.size() + " of them below" : ""));
        return lines;
    }

    private List<String> requests() {
        long nowMs = hooks.clock.wallMs();
        return hooks.journal.entries().entrySet().stream()
                .sorted(Comparator.comparingLong(each -> each.getValue().lastMs()))
                .map(each -> describe(each.getKey(), each.getValue(), nowMs))
                .toList();
    }

    private static String describe(JournalEntry entry, JournalEntry.Tally tally, long nowMs) {
        return String.format(Locale.ROOT, "%6.2f s ago  ", (nowMs - tally.lastMs()) / 1000.0)
                + Printable.of(entry.clientId()) + " "
                + entry.api().info().title()
                + entry.partitions().stream()
                        .map(subject -> " " + name(subject))
                        .collect(Collectors.joining(","))
                + (entry.morePartitions() > 0 ? " and " + entry.morePartitions() + " more" : "")
                + (tally.count() > 1 ? " (" + tally.count() + " times)" : "")
                + (entry.failure().isEmpty() ? "" : ": " + entry.failure());
    }

    /** A client can put anything in a name. */
    private static String name(TopicPartition subject) {
        String topic = TopicNames.validate(subject.topic()) == null ? subject.topic() : Printable.of(subject.topic());
        return subject.partition() == RequestPartitions.WHOLE_TOPIC ? topic : topic + "-" + subject.partition();
    }
}
