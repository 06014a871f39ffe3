package io.brooklet.coordinator.sharepartition;

import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.ShareFetchResponse.AcquiredRecords;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** What requests do to share groups' positions, on whichever node has them. Any thread may call it, and every future ends with a result. */
public interface ShareCoordinatorClient {
    /** Lets the group fetch from the topics. Call it before a member is told that it has partitions of them. */
    CompletableFuture<Result<String>> initialize(String groupId, Collection<Uuid> topicIds);

    /** Locks records for a member. There is an entry for each partition that got its turn before the limits were reached. */
    CompletableFuture<Map<TopicIdPartition, Result<ShareAcquiredRecords>>> acquire(
            String groupId, AcquireRequest demand);

    /** Each partition's acknowledgements are taken all or none. */
    CompletableFuture<Map<TopicIdPartition, Result<TopicIdPartition>>> acknowledge(
            String groupId,
            String memberId,
            Map<TopicIdPartition, List<Acknowledgement>> sent,
            boolean mayHaveRenewals);

    /** Ends a member's locks on records that could not be sent to it, and counts no delivery. */
    CompletableFuture<Result<String>> giveBack(
            String groupId, String memberId, TopicIdPartition partition, List<AcquiredRecords> unsent);

    /** Ends a member's locks. If that cannot be stored, they end all the same, and the deliveries are not counted. */
    CompletableFuture<Result<String>> release(String groupId, String memberId, Collection<TopicIdPartition> partitions);

    CompletableFuture<Result<Map<TopicIdPartition, SharePartitionOffset>>> describe(String groupId);

    /** Has the group go on from the offsets. A negative one leaves that to {@code share.auto.offset.reset}. */
    CompletableFuture<Result<String>> reset(String groupId, Map<TopicIdPartition, Long> startOffsets);

    /** Forgets the group's positions in the topics that pass the test, and completes with those in which it had any. */
    CompletableFuture<Result<Set<Uuid>>> delete(String groupId, Predicate<Uuid> topicIds);
}
