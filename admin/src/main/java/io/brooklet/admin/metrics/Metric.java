package io.brooklet.admin.metrics;

import java.util.List;
import java.util.Locale;

/** The broker's own metrics. Their names and labels are public, and {@code docs/monitoring.md} lists them. */
enum Metric {
    UP(Type.GAUGE, Per.BROKER, "1 while the broker serves Kafka clients, and 0 while a test has it down."),
    OFFLINE_PARTITIONS(Type.GAUGE, Per.BROKER, "Partitions whose files are damaged, or whose disk has failed them."),
    LOG_SEGMENTS(Type.GAUGE, Per.PARTITION, "Local segments, with the active one."),
    LOG_SIZE_BYTES(Type.GAUGE, Per.PARTITION, "Size of the local segments, without their indexes."),
    LOG_ROLLS(Type.COUNTER, Per.PARTITION, "Times that the active segment was closed and another begun."),
    RETENTION_DELETED_SEGMENTS(Type.COUNTER, Per.PARTITION, "Segments deleted by retention or DeleteRecords."),
    RETENTION_DELETED_BYTES(Type.COUNTER, Per.PARTITION, "Size of the segments deleted by retention or DeleteRecords."),
    CLEANER_RUNS(Type.COUNTER, Per.PARTITION, "Passes of compaction that have finished."),
    CLEANER_RECLAIMED_BYTES(Type.COUNTER, Per.PARTITION, "Bytes that compaction has removed."),
    CLEANER_DIRTY_RATIO(Type.GAUGE, Per.PARTITION, "Share of the cleanable bytes that no pass has seen."),
    CLEANER_DUE(Type.GAUGE, Per.PARTITION, "1 while the topic's settings call for a pass."),
    CLEANER_LAST_RUN_TIMESTAMP_SECONDS(Type.GAUGE, Per.PARTITION, "When the newest pass finished."),
    REMOTE_SEGMENTS(Type.GAUGE, Per.PARTITION, "Segments in the remote tier."),
    REMOTE_SIZE_BYTES(Type.GAUGE, Per.PARTITION, "Size of the segments in the remote tier, without their indexes."),
    REMOTE_BACKLOG_SEGMENTS(Type.GAUGE, Per.PARTITION, "Closed segments that have not been uploaded."),
    REMOTE_BACKLOG_BYTES(Type.GAUGE, Per.PARTITION, "Size of the closed segments that have not been uploaded."),
    REMOTE_ERRORS(Type.COUNTER, Per.BROKER, "Uploads, deletions and reads that the remote tier has failed."),
    REMOTE_CACHE_BYTES(Type.GAUGE, Per.BROKER, "Heap that holds records read from the remote tier."),
    CLUSTER_NODE_REACHABLE(Type.GAUGE, Per.NODE, "1 while this node can reach that one."),
    CLUSTER_LEADER(Type.GAUGE, Per.RAFT_GROUP, "The id of the node that leads the Raft group, or -1."),
    CLUSTER_LEADER_EPOCH(Type.GAUGE, Per.RAFT_GROUP, "The leader epoch of the Raft group's partitions."),
    CLUSTER_REPLICA_IN_SYNC(Type.GAUGE, Per.REPLICA, "1 while the node keeps up with the Raft group's leader."),
    CLUSTER_REPLICA_LAG_ENTRIES(
            Type.GAUGE, Per.REPLICA, "Raft entries by which the node is behind the most advanced one."),
    DISK_FREE_BYTES(Type.GAUGE, Per.FOLDER, "Space that the broker can still use on a data directory's volume."),
    DISK_SIZE_BYTES(Type.GAUGE, Per.FOLDER, "Size of a data directory's volume."),
    TOPIC_IN_BYTES(Type.COUNTER, Per.TOPIC, "Bytes of batches appended, as stored."),
    TOPIC_IN_RECORDS(Type.COUNTER, Per.TOPIC, "Records appended, without transaction markers."),
    TOPIC_OUT_BYTES(Type.COUNTER, Per.TOPIC, "Bytes of batches fetched, as stored."),
    TOPIC_OUT_RECORDS(Type.COUNTER, Per.TOPIC, "Records fetched, counted by their offsets."),
    REQUEST_DURATION_SECONDS(Type.HISTOGRAM, Per.API, "Time from the start of a request until its reply is ready."),
    REQUEST_ERRORS(Type.COUNTER, Per.ERROR, "Replies that had the error code, once or for many items."),
    GROUP_LAG(Type.GAUGE, Per.GROUP_PARTITION, "Offsets that a group has still to commit or acknowledge."),
    GROUP_LAG_UNKNOWN_PARTITIONS(Type.GAUGE, Per.GROUP_REASON, "Partitions in which a group's lag is unknown."),
    GROUP_LAGS_OMITTED(Type.GAUGE, Per.BROKER, "Series about groups' lag that were left out for being too many."),
    CONNECTIONS(Type.GAUGE, Per.LISTENER, "Kafka connections that are open."),
    CONNECTIONS_ACCEPTED(Type.COUNTER, Per.LISTENER, "Kafka connections that clients have made."),
    CONNECTIONS_DROPPED(Type.COUNTER, Per.LISTENER, "Kafka connections that the broker has refused or closed.");

    final Type type;
    final Per per;
    final String help;

    enum Type {
        COUNTER,
        GAUGE,
        HISTOGRAM
    }

    /** What a metric has one series for. */
    @SuppressWarnings("ImmutableEnumChecker") // List.of makes a list that cannot change.
    enum Per {
        BROKER(),
        PARTITION("topic", "partition"),
        TOPIC("topic"),
        FOLDER("folder"),
        NODE("node"),
        RAFT_GROUP("raft_group"),
        REPLICA("raft_group", "node"),
        API("api"),
        ERROR("api", "error"),
        GROUP_PARTITION("group", "topic", "partition"),
        GROUP_REASON("group", "reason"),
        LISTENER("listener");

        final List<String> labels;

        Per(String... labels) {
            this.labels = List.of(labels);
        }
    }

    Metric(Type type, Per per, String help) {
        this.type = type;
        this.per = per;
        this.help = help;
    }

    /** Without the {@code _total} that the format adds to a counter's. */
    String stem() {
        return "brooklet_" + name().toLowerCase(Locale.ROOT);
    }
}
