package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.admin.SharePartitionOffsetInfo;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Share groups in a cluster, where one node locks a record and another may send it. */
@Tag("full")
class ShareFailoverIT extends ClusterCase {
    /** The group's partition of {@code __share_group_state}. */
    private static final int SHARD = Math.abs("workers".hashCode() % 12);

    @Test
    void aShareGroupReadsEveryNodesPartitionsAndKeepsItsPositionsThroughEachCrash() throws Exception {
        start(builder().topic("dlq.orders", 1, Map.of("errors.deadletterqueue.group.enable", true)));
        var admin = admin();
        configureWorkers(
                admin,
                set("share.auto.offset.reset", "earliest"),
                set("errors.deadletterqueue.topic.name", "dlq.orders"),
                set("errors.deadletterqueue.copy.record.enable", "true"));
        var producer = producer();
        var worker = shareConsumer("workers", "orders", "share.acknowledgement.mode=explicit");

        for (int nodeId : cluster.nodeIds()) {
            var wanted = new ArrayList<String>();
            for (int index = 0; index < 3; index++) {
                wanted.add(nodeId + "-" + index);
                sendTo(producer, new TopicPartition("orders", index), null, wanted.get(index));
            }
            var received = new TreeSet<String>();
            eventually().untilAsserted(() -> {
                worker.poll(BRIEFLY).forEach(record -> {
                    received.add(record.value());
                    worker.acknowledge(
                            record, record.partition() == 1 ? AcknowledgeType.REJECT : AcknowledgeType.ACCEPT);
                });
                worker.commitSync();
                assertThat(received).containsAll(wanted);
                assertThat(admin.listShareGroupOffsets(Map.of("workers", new ListShareGroupOffsetsSpec()))
                                .partitionsToOffsetInfo("workers")
                                .get()
                                .values())
                        .map(info -> info.startOffset())
                        .containsOnly((long) nodeId);
            });
            cluster.crash(nodeId);
            cluster.restart(nodeId);
        }

        // A letter goes out again if the group's positions move before it is stored as sent.
        assertThat(committed(new TopicPartition("dlq.orders", 0))).containsOnly("1-1", "2-1", "3-1");
    }

    @Test
    void aLockEndsWithThePartitionsLeaderAndCostsNoDelivery() throws Exception {
        start(builder().setting("group.share.record.lock.duration.ms", 60_000));
        configureWorkers(admin(), set("share.auto.offset.reset", "earliest"));
        // Locks end anyway with the node that has them, so that one must survive.
        int keeper = cluster.leaderOf("__share_group_state", SHARD);
        var partition = new TopicPartition("orders", cluster.leaderOf("orders", 0) == keeper ? 1 : 0);
        sendTo(producer(), partition, null, "held");
        var worker = shareConsumer("workers", "orders");
        poll(worker::poll, 1);

        cluster.crash(cluster.leaderOf("orders", partition.partition()));

        assertThat(eventually().until(() -> worker.poll(BRIEFLY), records -> !records.isEmpty()))
                .singleElement()
                .satisfies(record -> assertThat(record.deliveryCount()).contains((short) 1));
    }

    @Test
    void aCoordinatorWithoutReplicasDeliversRecordsAndWritesEachDeadLetterOnceWhileLeadersChange() throws Exception {
        start(builder().topic("jobs", 1).topic("dlq.jobs", 1, Map.of("errors.deadletterqueue.group.enable", true)));
        int coordinator = cluster.addNode();
        cluster.reassign("__share_group_state", SHARD, List.of(coordinator, 1, 2));
        cluster.moveLeader("__share_group_state", SHARD, coordinator);
        var admin = admin();
        configureWorkers(
                admin,
                set("share.auto.offset.reset", "earliest"),
                set("errors.deadletterqueue.topic.name", "dlq.jobs"),
                set("errors.deadletterqueue.copy.record.enable", "true"));
        var jobs = new TopicPartition("jobs", 0);
        var letters = new TopicPartition("dlq.jobs", 0);
        var producer = producer();
        var worker = shareConsumer("workers", "jobs", "share.acknowledgement.mode=explicit", "fetch.max.wait.ms=25000");
        sendTo(producer, jobs, null, "accepted");
        eventually()
                .until(() -> worker.poll(BRIEFLY), records -> !records.isEmpty())
                .forEach(worker::acknowledge);
        worker.commitSync();
        assertThat(worker.poll(BRIEFLY)).isEmpty();

        List<String> rejected =
                IntStream.range(0, 150).mapToObj(i -> "rejected " + i).toList();
        long sentNanos = System.nanoTime();
        rejected.forEach(value -> producer.send(new ProducerRecord<>("jobs", value)));
        producer.flush();
        var received = new ArrayList<String>();
        eventually().until(() -> {
            worker.poll(BRIEFLY).forEach(record -> {
                received.add(record.value());
                worker.acknowledge(record, AcknowledgeType.REJECT);
            });
            return received.size() >= rejected.size();
        });
        assertThat(Duration.ofNanos(System.nanoTime() - sentNanos))
                .as("the waiting fetch")
                .isLessThan(Duration.ofSeconds(15));
        assertThat(received).isEqualTo(rejected);
        worker.commitSync();
        cluster.moveLeader("dlq.jobs", 0, 3);
        cluster.crash(3);

        eventually()
                .untilAsserted(() ->
                        assertThat(offsetsOfWorkers(admin, jobs).startOffset()).isEqualTo(151));
        assertThat(committed(letters)).isEqualTo(rejected);
        worker.close(Duration.ZERO);
        sendTo(producer, jobs, null, "waiting");
        assertThat(offsetsOfWorkers(admin, jobs).lag()).contains(1L);
        assertThat(cluster.leaderOf("__share_group_state", SHARD)).isEqualTo(coordinator);
        assertThat(segments(coordinator, jobs)).isEmpty();
        assertThat(segments(coordinator, letters)).isEmpty();
    }

    private static SharePartitionOffsetInfo offsetsOfWorkers(Admin admin, TopicPartition partition) throws Exception {
        return admin.listShareGroupOffsets(Map.of("workers", new ListShareGroupOffsetsSpec()))
                .partitionsToOffsetInfo("workers")
                .get()
                .get(partition);
    }

    private static void configureWorkers(Admin admin, AlterConfigOp... changes) throws Exception {
        admin.incrementalAlterConfigs(
                        Map.of(new ConfigResource(ConfigResource.Type.GROUP, "workers"), List.of(changes)))
                .all()
                .get();
    }

    private static AlterConfigOp set(String name, String value) {
        return new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET);
    }
}
