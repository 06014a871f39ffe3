package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What clients see of a cluster while its nodes fail. */
@Tag("full")
class FailoverIT extends ClusterCase {
    @Test
    void everyNodeLeadsAShareAndMetadataFollowsACrashAndAReturn() throws Exception {
        start(builder());
        var admin = admin();
        assertThat(partitions(admin))
                .allSatisfy(each -> assertThat(each.isr())
                        .hasSize(3)
                        .isEqualTo(each.replicas())
                        .startsWith(each.leader()))
                .map(each -> each.leader().id())
                .containsExactlyInAnyOrder(1, 2, 3);
        int first = cluster.leaderOf("orders", 0);
        var producer = producer();
        sendTo(producer, ORDERS, null, "before");

        cluster.crash(first);
        sendTo(producer, ORDERS, null, "after");

        cluster.awaitInSync();
        assertThat(admin.describeCluster().nodes().get())
                .map(node -> node.id())
                .hasSize(2)
                .doesNotContain(first);
        assertThat(partitions(admin)).allSatisfy(each -> {
            assertThat(each.replicas()).hasSize(3);
            assertThat(each.isr())
                    .map(node -> node.id())
                    .hasSize(2)
                    .doesNotContain(first)
                    .contains(each.leader().id());
        });
        cluster.restart(first);
        eventually().until(() -> cluster.leaderOf("orders", 0) == first);
        var consumer = consumer();
        consumer.assign(List.of(ORDERS));
        var epochs = new ArrayList<Integer>();
        eventually().until(() -> {
            consumer.poll(BRIEFLY)
                    .forEach(record -> epochs.add(record.leaderEpoch().orElseThrow()));
            return epochs.size() == 2;
        });
        assertThat(epochs.get(1)).isGreaterThan(epochs.get(0));
    }

    @Test
    void anIsolatedLeaderAcknowledgesNothingAndNobodyReadsWhatItTook() {
        start(builder());
        int leader = cluster.leaderOf("orders", 0);
        var stranded = producer("retries=0", "enable.idempotence=false", "acks=1");
        sendTo(stranded, ORDERS, null, "kept");

        cluster.isolate(leader);

        assertThatThrownBy(() -> sendTo(stranded, ORDERS, null, "lost")).isInstanceOf(RetriableException.class);
        assertThat(sendTo(producer(), ORDERS, null, "next")).isEqualTo(1);
        cluster.heal(leader);
        cluster.moveLeader("orders", 0, leader);
        assertThat(committed(ORDERS)).containsExactly("kept", "next");
    }

    @Test
    void aClientWhoseOnlyConnectionIsToAnIsolatedNodeFindsTheOthers() {
        start(builder());
        Node leader = producer().partitionsFor("orders").stream()
                .filter(each -> each.partition() == 0)
                .findAny()
                .orElseThrow()
                .leader();
        var producer = producer("bootstrap.servers=" + leader.host() + ":" + leader.port());
        sendTo(producer, ORDERS, null, "before");

        cluster.isolate(leader.id());

        assertThat(sendTo(producer, ORDERS, null, "after")).isEqualTo(1);
    }

    @Test
    void aRollingRestartLosesRepeatsAndReordersNothing() throws Exception {
        start(builder());
        var producer = producer();
        var isDone = new AtomicBoolean();
        CompletableFuture<List<String>> sent = CompletableFuture.supplyAsync(() -> {
            var values = new ArrayList<String>();
            while (!isDone.get()) {
                values.add("record " + values.size());
                sendTo(producer, ORDERS, null, values.get(values.size() - 1));
            }
            return values;
        });

        for (int nodeId : cluster.nodeIds()) {
            cluster.restart(nodeId);
            cluster.awaitInSync();
        }

        isDone.set(true);
        List<String> values = sent.get();
        assertThat(committed(ORDERS)).isNotEmpty().isEqualTo(values);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aGroupKeepsItsMembersAndOffsetsWhenItsCoordinatorCrashes(String protocol) throws Exception {
        start(builder());
        var producer = producer();
        var member = consumer("group.id=billing", "group.protocol=" + protocol);
        member.subscribe(List.of("orders"));
        sendTo(producer, ORDERS, null, "first");
        poll(member::poll, 1);
        member.commitSync();
        String memberId = member.groupMetadata().memberId();

        cluster.crash(cluster.coordinatorOf("billing"));

        assertThat(admin().listConsumerGroupOffsets("billing")
                        .partitionsToOffsetAndMetadata()
                        .get()
                        .get(ORDERS)
                        .offset())
                .isEqualTo(1);
        sendTo(producer, ORDERS, null, "second");
        assertThat(poll(member::poll, 1)).containsExactly("second");
        member.commitSync();
        assertThat(member.groupMetadata().memberId()).isEqualTo(memberId);
    }

    /** The cut-off node takes an election timeout to step down, and the others may have a new coordinator in half of that. */
    @Test
    void aCoordinatorThatIsCutOffGivesNoOffsetsWhileItStillTakesItselfForTheLeader() throws Exception {
        start(builder().setting("controller.quorum.election.timeout.ms", 2_000));
        int coordinator = cluster.coordinatorOf("billing");
        var member = consumer("group.id=billing", "bootstrap.servers=" + cluster.addressOf(coordinator));
        member.commitSync(Map.of(ORDERS, new OffsetAndMetadata(1)));

        cluster.isolate(coordinator);

        assertThatThrownBy(() -> member.committed(Set.of(ORDERS), Duration.ofMillis(500)))
                .isInstanceOf(TimeoutException.class);
        assertThat(member.committed(Set.of(ORDERS)).get(ORDERS).offset()).isEqualTo(1);
    }

    @Test
    void aTransactionOverEveryNodeOutlivesItsCoordinator() {
        start(builder());
        var producer = producer("transactional.id=checkout");
        List<TopicPartition> all = IntStream.range(0, 3)
                .mapToObj(index -> new TopicPartition("orders", index))
                .toList();
        producer.initTransactions();
        producer.beginTransaction();
        all.forEach(partition -> sendTo(producer, partition, null, "aborted"));
        producer.abortTransaction();
        producer.beginTransaction();
        all.forEach(partition -> sendTo(producer, partition, null, "committed"));

        cluster.crash(cluster.transactionCoordinatorOf("checkout"));
        producer.commitTransaction();

        all.forEach(partition -> eventually()
                .untilAsserted(() -> assertThat(committed(partition)).containsExactly("committed")));
    }

    @Test
    void aMovedLeaderStaysUntilAPreferredElection() throws Exception {
        start(builder());
        int preferred = cluster.leaderOf("orders", 0);
        var admin = admin();

        cluster.moveLeader("orders", 0, neighbourOf(preferred));
        sendTo(producer(), ORDERS, null, "moved");

        assertThat(partitions(admin).get(0).leader().id()).isEqualTo(neighbourOf(preferred));
        eventually()
                .untilAsserted(() -> assertThat(admin.electLeaders(ElectionType.PREFERRED, Set.of(ORDERS))
                                .partitions()
                                .get()
                                .get(ORDERS))
                        .isEmpty());
        assertThat(cluster.leaderOf("orders", 0)).isEqualTo(preferred);
        assertThatThrownBy(() -> admin.alterPartitionReassignments(
                                Map.of(ORDERS, Optional.of(new NewPartitionReassignment(List.of(1)))))
                        .all()
                        .get())
                .hasMessageContaining("needs at least 3 replicas");
    }

    @Test
    void aBatchLargerThanARaftEntryIsReplicatedWhole() {
        start(builder().setting("message.max.bytes", 10_000_000));
        String large = "x".repeat(5_000_000);

        sendTo(producer("max.request.size=10000000"), ORDERS, null, large);
        cluster.crash(cluster.leaderOf("orders", 0));

        assertThat(committed(ORDERS)).singleElement().matches(large::equals);
    }

    private static List<TopicPartitionInfo> partitions(Admin admin) throws Exception {
        List<TopicPartitionInfo> partitions = admin.describeTopics(List.of("orders"))
                .allTopicNames()
                .get()
                .get("orders")
                .partitions();
        assertThat(partitions).isNotEmpty();
        return partitions;
    }
}
