package io.brooklet.compat.matrix;

import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Acls;
import io.brooklet.compat.fixture.RawPartition;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.ResourceType;

/** Admin calls. No step reads what an earlier one changed, because Kafka applies a change a moment after its reply. */
final class AdminFeatures {
    static final List<Feature> ALL = List.of(
            new Feature("create topics", AdminFeatures::create),
            new Feature("describe topics", AdminFeatures::describe),
            new Feature("add partitions", AdminFeatures::grow),
            new Feature("delete topics", AdminFeatures::remove),
            new Feature("configs", AdminFeatures::configs),
            new Feature("delete records", AdminFeatures::truncate),
            new Feature("list groups", AdminFeatures::groups),
            new Feature("manage ACLs", AdminFeatures::acls));

    private static final String SETTING = "retention.ms";

    private AdminFeatures() {}

    private static Trial create(BrokerFixture stage) {
        String topic = unique("topic");
        return stage.trial()
                .step("create", Map.of("topic", topic, "partitions", 3, "name", SETTING, "value", 7_200_000))
                .expecting(report -> {
                    assertThat(report.seen()).isEmpty();
                    stage.topics.await(topic, 3);
                    stage.awaitSetting(topic, SETTING, "7200000");
                });
    }

    private static Trial describe(BrokerFixture stage) {
        return stage.trial()
                .step("describe", Map.of("topic", stage.topics.create(4).name()))
                .expecting(report -> assertThat(report.seen()).containsExactly("4"));
    }

    private static Trial grow(BrokerFixture stage) {
        String topic = stage.topics.create(1).name();
        return stage.trial()
                .step("grow", Map.of("topic", topic, "partitions", 2))
                .expecting(report -> {
                    assertThat(report.seen()).isEmpty();
                    stage.topics.await(topic, 2);
                });
    }

    private static Trial remove(BrokerFixture stage) {
        String topic = stage.topics.create(1).name();
        return stage.trial().step("remove", Map.of("topic", topic)).expecting(report -> {
            assertThat(report.seen()).isEmpty();
            stage.topics.awaitGone(topic);
        });
    }

    private static Trial configs(BrokerFixture stage) {
        String topic = stage.topics
                .create(unique("topic"), 1, Map.of(SETTING, "3600000"))
                .name();
        return stage.trial()
                .step("setting", Map.of("topic", topic, "name", SETTING))
                .step("configure", Map.of("topic", topic, "name", SETTING, "value", 7_200_000))
                .expecting(report -> {
                    assertThat(report.seen()).containsExactly("3600000");
                    stage.awaitSetting(topic, SETTING, "7200000");
                });
    }

    private static Trial truncate(BrokerFixture stage) {
        RawPartition partition = stage.newPartitionWith("one", "two", "three");
        return stage.trial()
                .step("truncate", Map.of("topic", partition.topic().name(), "offset", 2))
                .expecting(report -> {
                    assertThat(report.seen()).isEmpty();
                    assertThat(partition.startOffset()).isEqualTo(2);
                });
    }

    private static Trial groups(BrokerFixture stage) throws Exception {
        String group = unique("group");
        stage.commit(group, stage.newPartition(1), 0);
        return stage.trial()
                .step("groups")
                .expecting(report -> assertThat(report.seen()).contains(group));
    }

    private static Trial acls(BrokerFixture stage) throws Exception {
        String topic = unique("topic");
        AclBinding given = new Acls(stage.admin()).allow("given", AclOperation.WRITE, ResourceType.TOPIC, topic);
        AclBinding wanted = Acls.binding("reader", AclPermissionType.ALLOW, AclOperation.READ, given.pattern());
        return stage.trial()
                .step("acls", Map.of("topic", topic))
                .step("allow", Map.of("topic", topic, "principal", "User:reader"))
                .expecting(report -> {
                    assertThat(report.seen()).containsExactly("User:given");
                    eventually()
                            .untilAsserted(() -> assertThat(stage.admin()
                                            .describeAcls(wanted.toFilter())
                                            .values()
                                            .get())
                                    .containsExactly(wanted));
                });
    }
}
