package io.brooklet.harness.control;

import io.brooklet.admin.operation.GroupProgress;
import io.brooklet.admin.operation.Phrases;
import io.brooklet.broker.request.GroupMemberRef;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.membership.MemberView;
import io.brooklet.harness.journal.ClientPartition;
import io.brooklet.harness.journal.PartitionActivity;
import io.brooklet.harness.journal.RequestJournal;
import io.brooklet.wire.Printable;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.ApiKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Explains why a group member does not read its partitions: it has paused them, or has gone without leaving. */
record MemberHints(GroupProgress progress, RequestJournal journal) {
    /** A client that is reconnecting or between two fetches is silent for less than this. */
    private static final long MIN_SILENCE_MS = 1_000;

    /** Only a partition with lag gets a hint about a pause, since another holds nothing up. */
    List<String> find() {
        var hints = new ArrayList<String>();
        for (GroupView group : progress.groups()) {
            Map<TopicPartition, Long> lag = progress.lag(group, 1);
            for (MemberView member : group.members()) {
                String reason = whyNotReading(
                        group,
                        member,
                        member.partitions().stream()
                                .filter(partition -> lag.getOrDefault(partition, 0L) > 0)
                                .toList());
                if (reason != null) {
                    hints.add("Client " + Printable.of(member.clientId()) + " " + reason);
                }
            }
        }
        return hints;
    }

    /** Words that follow the client's name, or null if nothing is known to be wrong. */
    @Nullable
    String whyNotReading(GroupView group, MemberView member, List<TopicPartition> partitions) {
        OptionalLong closedMs = journal.members().closedMs(new GroupMemberRef(group.id(), member.memberId()));
        if (closedMs.isPresent()) {
            // A running client also closes that connection, when it loses its coordinator and looks for it again.
            boolean mayReconnect = journal.nowMs() - closedMs.getAsLong() < MIN_SILENCE_MS
                    || journal.lastFailureMs(member.clientId(), api -> api == ApiKey.FIND_COORDINATOR)
                            >= closedMs.getAsLong();
            return mayReconnect ? null : stillHolds(group, member);
        }
        return group.isStable() && !group.isShareGroup() ? paused(member, partitions) : null;
    }

    private static String stillHolds(GroupView group, MemberView member) {
        boolean isStreams = group.type().equals("streams") || member.clientId().contains("-StreamThread-");
        return (isStreams ? "is a Kafka Streams instance that has closed" : "has disconnected")
                + " without leaving group "
                + Printable.of(group.id()) + ", and still holds its place there until its session times out."
                + " To remove such members at once, use dropDisconnectedMembers(), or set "
                + BrokerSetting.DROP_DISCONNECTED_MEMBERS.key() + "=true.";
    }

    private @Nullable String paused(MemberView member, List<TopicPartition> partitions) {
        var idle = new TreeSet<TopicPartition>();
        boolean mayBeBusy = false;
        long nowMs = journal.nowMs();
        long failedMs = journal.lastFailureMs(member.clientId(), api -> true);
        for (TopicPartition partition : partitions) {
            PartitionActivity.Idle found = journal.activity().idle(new ClientPartition(member.clientId(), partition));
            if (found != null && nowMs - found.sinceMs() >= MIN_SILENCE_MS && failedMs < found.sinceMs()) {
                idle.add(partition);
                mayBeBusy |= found.gotRecords();
            }
        }
        if (idle.isEmpty()) {
            return null;
        }
        boolean fetchesOthers = member.partitions().stream()
                .anyMatch(partition -> journal.activity()
                        .isActiveSince(new ClientPartition(member.clientId(), partition), nowMs - MIN_SILENCE_MS / 2));
        String names = Phrases.list(idle);
        if (!fetchesOthers) {
            return "has paused " + names + ", or is not calling poll: it is still in its group, but fetches nothing.";
        }
        return "has paused " + names + (mayBeBusy ? ", or is still processing records from there" : "")
                + ": it fetches only its other partitions.";
    }
}
