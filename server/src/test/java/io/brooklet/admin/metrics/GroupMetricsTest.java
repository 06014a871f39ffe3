package io.brooklet.admin.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.admin.inspect.GroupLag;
import io.brooklet.admin.operation.ClusterGroups;
import io.brooklet.server.ServerCase;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupMetricsTest extends ServerCase {
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);

    @BeforeEach
    void startWithFiveOrders() throws IOException {
        start();
        createTopic("orders", 1);
        write("orders", "a", "b", "c", "d", "e");
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void lagBeginsWithTheFirstCommitAndFollowsTheLog(String protocol) throws Exception {
        var consumer = consumer("group.id=billing", "group.protocol=" + protocol);
        consumer.subscribe(List.of("orders"));
        poll(consumer::poll, 5);
        assertThat(Scrape.of(controls).series("group_lag{")).isEmpty();
        assertThat(Scrape.of(controls).get("group_lag_unknown_partitions{group='billing',reason='no_offset'}"))
                .isEqualTo(1);
        assertThat(onlyGroup().partitions().values()).containsExactly(new GroupLag.Position(-1, 5, -1));

        consumer.commitSync(Map.of(ORDERS, new OffsetAndMetadata(2)));
        assertThat(Scrape.of(controls).lag("billing", "orders")).isEqualTo(3);

        write("orders", "f");
        assertThat(Scrape.of(controls).lag("billing", "orders")).isEqualTo(4);
        assertThat(onlyGroup().total()).isEqualTo(4);
    }

    @Test
    void aShareGroupsLagLeavesOutWhatItHasAcknowledged() throws Exception {
        var earliest =
                new AlterConfigOp(new ConfigEntry("share.auto.offset.reset", "earliest"), AlterConfigOp.OpType.SET);
        admin().incrementalAlterConfigs(
                        Map.of(new ConfigResource(ConfigResource.Type.GROUP, "workers"), List.of(earliest)))
                .all()
                .get();
        var consumer = shareConsumer("group.id=workers", "share.acknowledgement.mode=explicit");
        consumer.subscribe(List.of("orders"));
        var records = poll(consumer::poll, 5);
        Scrape fetched = Scrape.of(controls);

        records.forEach(record ->
                consumer.acknowledge(record, record.offset() == 1 ? AcknowledgeType.RELEASE : AcknowledgeType.ACCEPT));
        consumer.commitSync();

        assertThat(fetched.lag("workers", "orders")).isEqualTo(5);
        assertThat(fetched.ofTopic("topic_out_records_total", "orders")).isEqualTo(5);
        assertThat(fetched.ofTopic("topic_out_bytes_total", "orders"))
                .isEqualTo(fetched.ofLog("log_size_bytes", "orders"));
        assertThat(Scrape.of(controls).lag("workers", "orders")).isEqualTo(1);
        assertThat(onlyGroup().partitions().values()).containsExactly(new GroupLag.Position(1, 5, 1));
    }

    @Test
    void theSeriesOfDeletedGroupsAndTopicsGo() throws Exception {
        Admin admin = admin();
        commit(admin, "billing", 1);
        commit(admin, "ahead", 9);
        assertThat(Scrape.of(controls).series("group_lag{"))
                .singleElement()
                .asString()
                .contains("billing");
        assertThat(Scrape.of(controls).get("group_lag_unknown_partitions{group='ahead',reason='past_end'}"))
                .isEqualTo(1);

        admin.deleteConsumerGroups(List.of("ahead")).all().get();
        assertThat(Scrape.of(controls).text()).doesNotContain("ahead").contains("billing");

        admin.deleteTopics(List.of("orders")).all().get();
        assertThat(Scrape.of(controls).text()).doesNotContain("orders", "billing");
    }

    @Test
    void oddNamesStayInertShortAndApart() throws Exception {
        Admin admin = admin();
        String lengthy = "x".repeat(20_000);
        List<String> names =
                List.of("a\"} 1\nforged 2", "a\033[2J", "a\r[2J", "a\\\"b", lengthy + 1, lengthy + 2, "café");
        for (String name : names) {
            commit(admin, name, 1);
        }

        Scrape scrape = Scrape.of(controls);

        assertThat(scrape.series("group_lag{")).hasSameSizeAs(names).allMatch(series -> series.length() < 300);
        assertThat(scrape.text()).doesNotContain("\nforged", "\033", "\r").contains("group=\"a\\\\\\\"b\"");
        assertThat(scrape.lag("café", "orders")).isEqualTo(4);
    }

    @Test
    void beyondTheLimitTheLagsThatAreSmallestAreLeftOut() throws Exception {
        int width = 100;
        createTopic("wide", width);
        Map<TopicPartition, OffsetAndMetadata> offsets = IntStream.range(0, width)
                .boxed()
                .collect(Collectors.toMap(
                        index -> new TopicPartition("wide", index), index -> new OffsetAndMetadata(0)));
        Admin admin = admin();
        for (int group = 0; group < GroupMetrics.MAX_SERIES / width; group++) {
            admin.alterConsumerGroupOffsets("g" + group, offsets).all().get();
        }
        commit(admin, "last", 0);

        Scrape scrape = Scrape.of(controls);

        assertThat(scrape.series("group_lag{")).hasSize(GroupMetrics.MAX_SERIES);
        assertThat(scrape.get("group_lags_omitted")).isEqualTo(1);
        assertThat(scrape.lag("last", "orders")).isEqualTo(5);
    }

    private static void commit(Admin admin, String group, long offset) throws Exception {
        admin.alterConsumerGroupOffsets(group, Map.of(ORDERS, new OffsetAndMetadata(offset)))
                .all()
                .get();
    }

    private GroupLag onlyGroup() {
        ClusterGroups all = controls.operations().groups();
        List<GroupLag> groups = all.lagsOf(all.views().items());
        assertThat(groups).hasSize(1);
        return groups.get(0);
    }
}
