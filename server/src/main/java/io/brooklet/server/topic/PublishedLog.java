package io.brooklet.server.topic;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.metadata.MetadataRecord;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.policy.Policies;
import io.brooklet.coordinator.shard.LogEntry;
import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.settings.GroupConfigs;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** The metadata log, whose committed records also reach this node's partitions, in order, before an append completes. */
public final class PublishedLog implements ShardLog {
    private final ShardLog log;
    private final Partitions partitions;
    private final GroupConfigs groups;
    private final Policies policies;
    private final Executor publisher;
    private CompletableFuture<ErrorCode> lastPublished = completedFuture(ErrorCode.NONE);

    private CompletableFuture<ErrorCode> barrier = lastPublished;

    public PublishedLog(
            ShardLog log, Partitions partitions, GroupConfigs groups, Policies policies, Executor publisher) {
        this.policies = policies;
        this.groups = groups;
        this.log = log;
        this.partitions = partitions;
        this.publisher = publisher;
    }

    /**
     * Nothing is written while a deleted topic still has its folders. A loss of power can leave a folder that does not say
     * whose it is, and a new topic of the same name would take it for its own.
     */
    @Override
    public CompletableFuture<ErrorCode> append(LogEntry entry) {
        CompletableFuture<ErrorCode> earlier = lastPublished;
        boolean waits = !barrier.isDone();
        CompletableFuture<ErrorCode> commit = waits
                ? earlier.thenCompose(error -> error == ErrorCode.NONE ? log.append(entry) : completedFuture(error))
                : log.append(entry);
        if (commit.isDone() && commit.join() != ErrorCode.NONE) {
            return commit; // The shard must learn of this before it builds anything more on these records.
        }
        lastPublished = earlier.thenCombineAsync(
                commit,
                (before, error) -> {
                    if (error == ErrorCode.NONE) {
                        entry.records().forEach(this::publish);
                    }
                    return error;
                },
                publisher);
        if (waits || removesATopic(entry)) {
            barrier = lastPublished;
        }
        return lastPublished;
    }

    private static boolean removesATopic(LogEntry entry) {
        for (StoredRecord record : entry.records()) {
            if (record.type() == MetadataRecord.TOPIC && record.value() == null) {
                return true;
            }
        }
        return false;
    }

    /** Only the final state is published. A topic that was deleted long ago must not touch its successor's folders, nor an ACL come back for a moment. */
    @Override
    public void replay(Consumer<LogEntry> target) throws IOException {
        var topics = new TreeMap<String, Topic>();
        var newestPolicies = new LinkedHashMap<Bytes, MetadataRecord>();
        log.replay(entry -> {
            target.accept(entry);
            for (StoredRecord stored : entry.records()) {
                MetadataRecord record = MetadataRecord.decode(stored);
                if (record instanceof MetadataRecord.TopicPut put) {
                    topics.put(put.topic().name(), put.topic());
                } else if (record instanceof MetadataRecord.TopicRemoved removed) {
                    topics.remove(removed.name());
                } else if (record instanceof MetadataRecord.PolicyChange) {
                    newestPolicies.put(stored.key(), record);
                } else {
                    publishSettings(record);
                }
            }
        });
        newestPolicies.values().forEach(this::publishSettings);
        partitions.reset(topics);
        lastPublished = completedFuture(ErrorCode.NONE);
    }

    private void publish(StoredRecord stored) {
        MetadataRecord record = MetadataRecord.decode(stored);
        if (record instanceof MetadataRecord.TopicPut put) {
            partitions.put(put.topic());
        } else if (record instanceof MetadataRecord.TopicRemoved removed) {
            partitions.remove(removed.name());
        } else {
            publishSettings(record);
        }
    }

    private void publishSettings(MetadataRecord record) {
        if (record instanceof MetadataRecord.BrokerSettingsPut put) {
            partitions.putBrokerSettings(put.broker(), put.settings());
        } else if (record instanceof MetadataRecord.GroupSettingsPut put) {
            groups.put(put.groupId(), put.settings());
        } else if (record instanceof MetadataRecord.PolicyChange change) {
            policies.apply(change.policy());
        }
    }
}
