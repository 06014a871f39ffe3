package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Share groups in a cluster, where one node locks a record and another may send it. */
@Tag("full")
class ShareFailoverIT extends ClusterCase {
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
        int keeper = cluster.leaderOf("__share_group_state", 0);
        var partition = new TopicPartition("orders", cluster.leaderOf("orders", 0) == keeper ? 1 : 0);
        sendTo(producer(), partition, null, "held");
        var worker = shareConsumer("workers", "orders");
        poll(worker::poll, 1);

        cluster.crash(cluster.leaderOf("orders", partition.partition()));

        assertThat(eventually().until(() -> worker.poll(BRIEFLY), records -> !records.isEmpty()))
                .singleElement()
                .satisfies(record -> assertThat(record.deliveryCount()).contains((short) 1));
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
