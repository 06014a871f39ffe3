package io.brooklet.server.control;

import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.membership.Reader;
import io.brooklet.coordinator.metadata.TopicNames;
import io.brooklet.server.anatomy.Subjects;
import io.brooklet.server.journal.Exchange;
import io.brooklet.server.node.Host;
import io.brooklet.server.node.Node;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that might explain a failed test, as text for a person. The hints come first. */
final class Report {
    private static final int MAX_LINES = 40;

    private final StringBuilder text = new StringBuilder();
    private final Rig rig;

    private Report(Rig rig) {
        this.rig = rig;
    }

    /** {@code awaitedTopic} is one that the test has named. */
    static String of(Host host, Rig rig, @Nullable String awaitedTopic) throws IOException {
        var report = new Report(rig);
        report.text
                .append("Brooklet at ")
                .append(host.listeners().get(0).advertised())
                .append('\n');
        var hints = new ArrayList<String>();
        if (rig.disk.isFull()) {
            hints.add("The test has filled the disk, so nothing can be written or committed.");
        }
        Node node = host.node();
        if (node == null) {
            hints.add("The broker has crashed, and has not been restarted.");
            report.section("Hints", hints);
        } else {
            var progress = Progress.of(node);
            hints.addAll(new Hints(progress, rig.journal).find(awaitedTopic));
            report.section("Hints", hints);
            report.section("Topics", topics(node));
            report.section("Groups", groups(progress));
        }
        report.section("Faults", report.faults());
        report.section("Recent requests", report.requests());
        return report.text.toString();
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

    private static List<String> topics(Node node) throws IOException {
        var lines = new ArrayList<String>();
        for (HostedTopic hosted : new Topics(node).all()) {
            long records = 0;
            var ranges = new ArrayList<String>();
            for (int index = 0; index < hosted.topic().partitionCount(); index++) {
                if (hosted.leader(index, Partition.ANY_EPOCH) instanceof Result.Ok<Partition> open) {
                    records += new CommittedRecords(open.value(), 0).count(Long.MAX_VALUE);
                    Partition.Offsets offsets = open.value().offsets();
                    ranges.add(offsets.start() + ".." + offsets.highWatermark());
                } else {
                    ranges.add("offline");
                }
            }
            lines.add(hosted.topic().name() + ": " + Words.count(records, "committed record") + " in "
                    + Words.count(ranges.size(), "partition") + ", at offsets " + Words.list(ranges));
        }
        return lines.isEmpty() ? List.of("none") : lines;
    }

    private static List<String> groups(Progress progress) throws IOException {
        var lines = new ArrayList<String>();
        for (GroupView group : progress.groups().stream()
                .sorted(Comparator.comparing(GroupView::id))
                .toList()) {
            Map<TopicPartition, Long> lag = progress.lag(group, Long.MAX_VALUE);
            long total = lag.values().stream().mapToLong(Long::longValue).sum();
            List<String> behind = lag.entrySet().stream()
                    .filter(each -> each.getValue() > 0)
                    .map(each -> each.getValue() + " in " + each.getKey())
                    .toList();
            lines.add(Printable.of(group.id()) + ": " + group.type() + ", " + group.state() + ", lag " + total
                    + (behind.isEmpty() ? "" : " (" + Words.list(behind) + ")"));
            group.offsets().forEach((id, offset) -> {
                long end = progress.node()
                        .partitions()
                        .leader(id)
                        .fold(open -> open.highWatermark().offset(), failure -> offset);
                if (offset > end) {
                    lines.add("  its lag in " + id + " is unknown: offset " + offset + " is past the end, " + end);
                }
            });
            for (Reader member : group.members()) {
                lines.add("  client " + Printable.of(member.clientId()) + " has "
                        + (member.partitions().isEmpty()
                                ? "no partitions"
                                : Words.list(member.partitions().stream()
                                        .map(Report::name)
                                        .toList())));
            }
        }
        return lines.isEmpty() ? List.of("none") : lines;
    }

    private List<String> faults() {
        return rig.faults.all().stream()
                .map(fault -> fault.rule() + ": " + Words.count(fault.hits(), "hit")
                        + (fault.isSpent() ? ", and spent" : " so far"))
                .toList();
    }

    private List<String> requests() {
        long nowMs = rig.clock.wallMs();
        return rig.journal.exchanges().entrySet().stream()
                .sorted(Comparator.comparingLong(each -> each.getValue().lastMs()))
                .map(each -> describe(each.getKey(), each.getValue(), nowMs))
                .toList();
    }

    private static String describe(Exchange exchange, Exchange.Tally tally, long nowMs) {
        return String.format(Locale.ROOT, "%6.2f s ago  ", (nowMs - tally.lastMs()) / 1000.0)
                + Printable.of(exchange.clientId()) + " "
                + exchange.api().info().title()
                + exchange.subjects().stream()
                        .map(subject -> " " + name(subject))
                        .collect(Collectors.joining(","))
                + (exchange.moreSubjects() > 0 ? " and " + exchange.moreSubjects() + " more" : "")
                + (tally.count() > 1 ? " (" + tally.count() + " times)" : "")
                + (exchange.failure().isEmpty() ? "" : ": " + exchange.failure());
    }

    /** A client can put anything in a name. */
    private static String name(TopicPartition subject) {
        String topic = TopicNames.refusalOf(subject.topic()) == null ? subject.topic() : Printable.of(subject.topic());
        return subject.partition() == Subjects.WHOLE ? topic : topic + "-" + subject.partition();
    }
}
