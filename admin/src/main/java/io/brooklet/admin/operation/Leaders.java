package io.brooklet.admin.operation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link LeaderQuery}s on the nodes that lead their partitions, with one request to each node. Those for this node,
 * which on a single broker are all, run on the caller's thread. If they read files, that must be the operations' thread.
 */
public record Leaders(AdminOperations operations) {
    private static final long MAX_ELECTION_WAIT_MS = 2_000;
    private static final long RECHECK_MS = 20;

    /** Throws {@link OperationException} if there is no answer. */
    public <A> A ask(LeaderQuery<A> query) {
        return requireNonNull(askAll(List.of(query)).get(query)).orThrow();
    }

    /** The answers by partition, in order. A partition that gave none is left out. */
    public <A> SortedMap<TopicPartition, A> askEach(
            Collection<TopicPartition> ids, Function<TopicPartition, LeaderQuery<A>> queryOf) {
        var values = new TreeMap<TopicPartition, A>();
        askAll(ids.stream().map(queryOf).toList()).forEach((query, answer) -> {
            if (answer.value() != null) {
                values.put(query.id(), answer.value());
            }
        });
        return values;
    }

    /** An answer for each query. Equal queries are asked once. */
    public <A> Map<LeaderQuery<A>, Answer<A>> askAll(Collection<? extends LeaderQuery<A>> queries) {
        var byNode = new HashMap<Integer, List<LeaderQuery<A>>>();
        for (LeaderQuery<A> query : new LinkedHashSet<>(queries)) {
            byNode.computeIfAbsent(nodeOf(query.id()), first -> new ArrayList<>())
                    .add(query);
        }
        List<LeaderQuery<A>> own = requireNonNullElse(byNode.remove(self()), List.of());
        var responses = new HashMap<Integer, CompletableFuture<Result<Bytes>>>();
        byNode.forEach((nodeId, asked) ->
                responses.put(nodeId, requireNonNull(quorum()).ask(nodeId, QueryCodec.writeQueries(asked))));

        var answers = new HashMap<LeaderQuery<A>, Answer<A>>();
        own.forEach(query -> answers.put(query, answerHere(query)));
        byNode.forEach((nodeId, asked) -> {
            Result<Bytes> response = Await.of(requireNonNull(responses.get(nodeId)));
            try {
                answers.putAll(QueryCodec.readAnswers(asked, Await.valueOf(response)));
            } catch (OperationException e) {
                asked.forEach(query -> answers.put(query, Answer.refused(e)));
            }
        });
        return answers;
    }

    /** Answers another node's request. */
    public Bytes answer(Bytes request) {
        return QueryCodec.answer(request, this::answerHere);
    }

    /** Waits a moment for those that have no leader, as after a topic's creation or at the end of a reassignment. */
    public void awaitElections(List<TopicPartition> ids) throws InterruptedException {
        long deadlineNanos = System.nanoTime() + MILLISECONDS.toNanos(MAX_ELECTION_WAIT_MS);
        while (quorum() != null
                && ids.stream().anyMatch(id -> leaderOf(id) == Leadership.NOBODY)
                && deadlineNanos - System.nanoTime() > 0) {
            MILLISECONDS.sleep(RECHECK_MS);
        }
    }

    /** For a query: the partition, which this node must lead. */
    public Partition partition(TopicPartition id) {
        Partition replica = replica(id);
        return quorum() == null ? replica : Await.valueOf(replica.asLeader(Partition.ANY_EPOCH));
    }

    /** For a query that a follower may answer while the partition has no leader. */
    public Partition replica(TopicPartition id) {
        HostedTopic hosted = operations.topicAdmin().find(id.topic());
        if (hosted.replica(id.partition()).errorCode() == ErrorCode.NOT_LEADER_OR_FOLLOWER) {
            throw OperationException.unable(id + " has no leader.");
        }
        return TopicAdmin.partition(hosted, id.partition());
    }

    public static List<TopicPartition> partitionsOf(Topic topic) {
        return IntStream.range(0, topic.partitionCount())
                .mapToObj(index -> new TopicPartition(topic.name(), index))
                .toList();
    }

    /** Where a query goes. This node refuses those for a partition that does not exist or has no leader. */
    int nodeOf(TopicPartition id) {
        Topic topic = operations.node().partitions().topic(id.topic());
        int leader = quorum() == null || topic == null || !topic.hasPartition(id.partition()) ? self() : leaderOf(id);
        return leader == Leadership.NOBODY ? self() : leader;
    }

    private <A> Answer<A> answerHere(LeaderQuery<A> query) {
        try {
            return new Answer<>(query.answer(this), null);
        } catch (OperationException e) {
            return Answer.refused(e);
        } catch (IOException e) {
            return Answer.refused(OperationException.unable(String.valueOf(e.getMessage())));
        }
    }

    private int leaderOf(TopicPartition id) {
        return operations.node().replication().leaderOf(id).nodeId();
    }

    private int self() {
        return operations.node().replication().localNodeId();
    }

    private @Nullable Quorum quorum() {
        return operations.node().replication().quorum();
    }
}
