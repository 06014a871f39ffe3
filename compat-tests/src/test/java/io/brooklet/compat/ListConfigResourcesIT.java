package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.RawConfigs.delete;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.Topic;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.ListConfigResourcesOptions;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.ConfigResource.Type;
import org.apache.kafka.common.message.ListConfigResourcesRequestData;
import org.apache.kafka.common.message.ListConfigResourcesResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

class ListConfigResourcesIT extends Scenario {
    @Test
    void noFilterListsTheTopicsTheBrokerAndTheGroupsThatHaveSettings() throws Exception {
        Topic topic = topics.create(1);
        RawGroup configured = newGroup();
        configured.configure(Map.of("share.auto.offset.reset", "earliest"));
        RawGroup plain = newGroup();
        plain.commit(topic, 0, 1);

        assertThat(list())
                .contains(
                        new ConfigResource(Type.TOPIC, topic.name()),
                        new ConfigResource(Type.TOPIC, "__consumer_offsets"),
                        new ConfigResource(Type.BROKER, "1"),
                        new ConfigResource(Type.GROUP, configured.id()))
                .doesNotContain(new ConfigResource(Type.GROUP, plain.id()));
    }

    @Test
    void aGroupIsListedUntilItsLastSettingIsDeleted() throws Exception {
        RawGroup group = newGroup();
        var resource = new ConfigResource(Type.GROUP, group.id());
        group.configure(Map.of("share.auto.offset.reset", "earliest"));
        assertThat(list(Type.GROUP)).contains(resource).allMatch(listed -> listed.type() == Type.GROUP);

        group.configs().change(delete("share.auto.offset.reset"));

        eventually().untilAsserted(() -> assertThat(list(Type.GROUP)).doesNotContain(resource));
    }

    @Test
    void aFilterMayNameSeveralTypes() throws Exception {
        assertThat(list(Type.BROKER, Type.CLIENT_METRICS))
                .hasSize(nodeCount())
                .contains(new ConfigResource(Type.BROKER, "1"))
                .allMatch(resource -> resource.type() == Type.BROKER);
    }

    @Test
    void versionZeroListsOnlyClientMetricsOfWhichThereAreNone() {
        var reply = wire.call(new ListConfigResourcesRequestData(), 0, ListConfigResourcesResponseData.class);

        assertError(reply.errorCode(), Errors.NONE);
        assertThat(reply.configResources()).isEmpty();
    }

    @Test
    void anUnknownTypeIsUnsupported() {
        var request = new ListConfigResourcesRequestData().setResourceTypes(List.of(Type.TOPIC.id(), (byte) 3));

        var reply = wire.call(request, 1, ListConfigResourcesResponseData.class);

        assertError(reply.errorCode(), Errors.UNSUPPORTED_VERSION);
        assertThat(reply.configResources()).isEmpty();
    }

    private Collection<ConfigResource> list(Type... types) throws Exception {
        return clients.admin()
                .listConfigResources(Set.of(types), new ListConfigResourcesOptions())
                .all()
                .get();
    }
}
