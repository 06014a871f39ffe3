package io.brooklet.coordinator.group;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.membership.CommitAttempt;
import io.brooklet.coordinator.membership.Group;
import io.brooklet.coordinator.membership.GroupRegistry;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetCommitRequest.OffsetCommitRequestPartition;
import io.brooklet.wire.api.OffsetCommitRequest.OffsetCommitRequestTopic;
import io.brooklet.wire.api.OffsetCommitResponse;
import io.brooklet.wire.api.OffsetCommitResponse.OffsetCommitResponsePartition;
import io.brooklet.wire.api.OffsetCommitResponse.OffsetCommitResponseTopic;
import io.brooklet.wire.stored.OffsetCommitValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Handles OffsetCommit and TxnOffsetCommit. A topic is looked up by id if the request has one, or else by name. */
record OffsetCommits(GroupRegistry groups, OffsetTable offsets, TopicCatalog topics, GroupSettings settings) {
    /** A record's framing and its fields of fixed size. */
    private static final int RECORD_OVERHEAD_BYTES = 60;

    static OffsetCommitResponse errorResponse(OffsetCommitRequest request, ErrorCode error) {
        return respond(request, (topic, partition) -> error);
    }

    OffsetCommitResponse commit(Step step, OffsetCommitRequest request, CommitContext context) {
        step.requireWritableLog();
        ErrorCode groupError = sizeBytes(request) > settings.maxCommitBytes()
                ? ErrorCode.INVALID_COMMIT_OFFSET_SIZE
                : check(step, request, context);
        return respond(request, (named, partition) -> {
            boolean byId = !named.topicId().isZero();
            Topic topic = topics.topic(named.topicId(), named.name());
            if ((topic != null || !byId)
                    && !context.permissions().mayRead(topic != null ? topic.name() : named.name())) {
                return ErrorCode.TOPIC_AUTHORIZATION_FAILED;
            }
            if (topic == null || !topic.hasPartition(partition.partitionIndex())) {
                return topic == null && byId ? ErrorCode.UNKNOWN_TOPIC_ID : ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
            }
            return groupError != ErrorCode.NONE ? groupError : store(step, request, context, topic, partition);
        });
    }

    /** Each record repeats the group's id and the topic's name, so a small request can make a huge batch. */
    private long sizeBytes(OffsetCommitRequest request) {
        long sizeBytes = 0;
        for (OffsetCommitRequestTopic named : request.topics()) {
            Topic byId = topics.topic(named.topicId());
            int keyBytes = request.groupId().length() + (byId == null ? named.name() : byId.name()).length();
            for (OffsetCommitRequestPartition partition : named.partitions()) {
                int metadataBytes = Math.min(
                        requireNonNullElse(partition.committedMetadata(), "").length(),
                        settings.maxOffsetMetadataLength());
                sizeBytes += (long) RECORD_OVERHEAD_BYTES + keyBytes + metadataBytes;
            }
        }
        return sizeBytes;
    }

    private ErrorCode check(Step step, OffsetCommitRequest request, CommitContext context) {
        ErrorCode error = context.guard().get();
        if (error != ErrorCode.NONE) {
            return error;
        }
        Group group = groups.get(request.groupId());
        int epoch = request.generationIdOrMemberEpoch();
        if (group == null) {
            ErrorCode gone = context.knowsEpochs() ? ErrorCode.GROUP_ID_NOT_FOUND : ErrorCode.ILLEGAL_GENERATION;
            return epoch < 0 ? ErrorCode.NONE : gone;
        }
        return group.checkCommit(
                step,
                new CommitAttempt(
                        request.memberId(),
                        request.groupInstanceId(),
                        epoch,
                        partitionsOf(request),
                        context.transaction() != null,
                        context.knowsEpochs()));
    }

    /** Only the partitions that exist, since the others get errors of their own. */
    private List<TopicPartition> partitionsOf(OffsetCommitRequest request) {
        var partitions = new ArrayList<TopicPartition>();
        for (OffsetCommitRequestTopic named : request.topics()) {
            Topic topic = topics.topic(named.topicId(), named.name());
            for (OffsetCommitRequestPartition partition : named.partitions()) {
                if (topic != null && topic.hasPartition(partition.partitionIndex())) {
                    partitions.add(new TopicPartition(topic.name(), partition.partitionIndex()));
                }
            }
        }
        return partitions;
    }

    private ErrorCode store(
            Step step,
            OffsetCommitRequest request,
            CommitContext context,
            Topic topic,
            OffsetCommitRequestPartition partition) {
        String metadata = requireNonNullElse(partition.committedMetadata(), "");
        if (metadata.length() > settings.maxOffsetMetadataLength()) {
            return ErrorCode.OFFSET_METADATA_TOO_LARGE;
        }
        OffsetCommitValue value = OffsetCommitValue.DEFAULT
                .withOffset(partition.committedOffset())
                .withLeaderEpoch(partition.committedLeaderEpoch())
                .withMetadata(metadata)
                .withCommitTimestamp(step.nowMs())
                .withExpireTimestamp(
                        request.retentionTimeMs() == OffsetTable.NO_EXPIRY
                                ? OffsetTable.NO_EXPIRY
                                : step.nowMs() + Math.min(request.retentionTimeMs(), Long.MAX_VALUE / 2))
                .withTopicId(topic.id());
        var id = new TopicPartition(topic.name(), partition.partitionIndex());
        if (!groups.hasRoomFor(request.groupId()) || !offsets.hasRoomFor(request.groupId(), id, value)) {
            return ErrorCode.INVALID_COMMIT_OFFSET_SIZE;
        }
        StoredRecord record = OffsetTable.commitRecord(request.groupId(), id, value);
        ProducerEpoch transaction = context.transaction();
        if (transaction != null) {
            step.appendPending(transaction, record);
        } else {
            step.append(record);
        }
        return ErrorCode.NONE;
    }

    private static OffsetCommitResponse respond(
            OffsetCommitRequest request,
            BiFunction<OffsetCommitRequestTopic, OffsetCommitRequestPartition, ErrorCode> outcome) {
        var topics = new ArrayList<OffsetCommitResponseTopic>();
        for (OffsetCommitRequestTopic topic : request.topics()) {
            var partitions = new ArrayList<OffsetCommitResponsePartition>();
            for (OffsetCommitRequestPartition partition : topic.partitions()) {
                partitions.add(
                        new OffsetCommitResponsePartition(partition.partitionIndex(), outcome.apply(topic, partition)));
            }
            topics.add(new OffsetCommitResponseTopic(topic.name(), topic.topicId(), partitions));
        }
        return OffsetCommitResponse.DEFAULT.withTopics(topics);
    }
}
