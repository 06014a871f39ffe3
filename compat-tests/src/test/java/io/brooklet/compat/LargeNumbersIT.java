package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.WireClient;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.ConsumerGroupDescribeRequestData;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatResponseData;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.message.DeleteAclsRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData.DescribeConfigsResource;
import org.apache.kafka.common.message.DescribeConfigsResponseData;
import org.apache.kafka.common.message.DescribeGroupsRequestData;
import org.apache.kafka.common.message.DescribeGroupsResponseData;
import org.apache.kafka.common.message.DescribeProducersRequestData;
import org.apache.kafka.common.message.DescribeShareGroupOffsetsRequestData;
import org.apache.kafka.common.message.DescribeTransactionsRequestData;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestGroup;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestTopic;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ShareGroupDescribeRequestData;
import org.apache.kafka.common.message.StreamsGroupDescribeRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class LargeNumbersIT extends LimitScenario {
    private static final int REPEATS = 50_000;

    @Test
    void fiveThousandConnectionsEachWaitForARecord() throws Exception {
        start(Map.of());
        RawPartition partition = newPartition(Map.of());
        List<WireClient> clients = Stream.generate(this::connect).limit(5_000).toList();
        clients.forEach(client -> client.send(partition.fetchRequest(0).setMaxWaitMs(100_000), 12));
        assertAnOrdinaryClientWorks();

        partition.append(Batches.of("news"));

        for (WireClient client : clients) {
            assertThat(Batches.values(RawPartition.only(client.receive(FetchResponseData.class))))
                    .containsExactly("news");
        }
        assertAnOrdinaryClientWorks();
    }

    @Test
    void tenThousandPartitionsAreWrittenAndRead() throws Exception {
        start(Map.of());
        var first = new RawPartition(connect(), newTopic(10_000, Map.of()), 0);
        FetchRequestData fetch = first.fetchRequest(0);
        fetch.topics().get(0).partitions().clear();

        for (int start = 0; start < 10_000; start += 1_000) {
            ProduceRequestData produce = first.produceRequest(Batches.of("value"));
            var entries = produce.topicData().iterator().next().partitionData();
            var entry = entries.remove(0);
            for (int index = start; index < start + 1_000; index++) {
                entries.add(entry.duplicate().setIndex(index));
                fetch.topics().get(0).partitions().add(first.sibling(index).fetchPartition(0));
            }
            first.wire().call(produce, 9, ProduceResponseData.class);
            assertAnOrdinaryClientWorks();
        }

        assertThat(first.wire()
                        .call(fetch, 12, FetchResponseData.class)
                        .responses()
                        .get(0)
                        .partitions())
                .hasSize(10_000)
                .allMatch(each -> Batches.values(each).equals(List.of("value")));
        assertAnOrdinaryClientWorks();
    }

    @Test
    void aGroupOfTheLargestSizeFitsAndTakesNoMore() throws Exception {
        start(Map.of("group.consumer.max.session.timeout.ms", "600000", "group.consumer.session.timeout.ms", "600000"));
        var join = new ConsumerGroupHeartbeatRequestData()
                .setGroupId("crowd")
                .setRebalanceTimeoutMs(600_000)
                .setSubscribedTopicNames(List.of(newTopic(10, Map.of()).name()))
                .setTopicPartitions(List.of());

        for (int member = 0; member <= 2_000; member++) {
            assertError(
                    wire.call(join.setMemberId("member" + member), 1, ConsumerGroupHeartbeatResponseData.class)
                            .errorCode(),
                    member < 2_000 ? Errors.NONE : Errors.GROUP_MAX_SIZE_REACHED);
        }

        assertAnOrdinaryClientWorks();
    }

    @Test
    void fetchesThatDecodeToManyObjectsCannotAllWait() throws Exception {
        start(Map.of());
        RawPartition partition = newPartition(Map.of());
        FetchRequestData fetch = partition.fetchRequest(0).setMaxWaitMs(100_000);
        fetch.topics().get(0).setPartitions(Collections.nCopies(REPEATS, partition.fetchPartition(0)));
        byte[] frame = frameOf(fetch, 4);

        for (int i = 0; i < 40; i++) {
            connect().write(frame);
            assertAnOrdinaryClientWorks();
        }

        awaitWarning("exceeded queued.max.request.bytes");
    }

    @Test
    void aNameWithALongAnswerMayBeRepeatedOnlyAFewTimes() throws Exception {
        start(Map.of());
        List<String> names = Collections.nCopies(REPEATS, "ordinary");
        var producers = new DescribeProducersRequestData.TopicRequest()
                .setName("topic")
                .setPartitionIndexes(Collections.nCopies(REPEATS, 0));
        var shareOffsets = new DescribeShareGroupOffsetsRequestData.DescribeShareGroupOffsetsRequestGroup()
                .setGroupId("ordinary")
                .setTopics(null);
        var anyAcl = new DeleteAclsRequestData.DeleteAclsFilter().setResourceNameFilter(null);

        for (ApiMessage request : List.of(
                describeConfigs(Collections.nCopies(5_000, "1"), ConfigResource.Type.BROKER),
                new OffsetFetchRequestData()
                        .setGroups(Collections.nCopies(
                                REPEATS,
                                new OffsetFetchRequestGroup()
                                        .setGroupId("ordinary")
                                        .setTopics(null))),
                new DescribeGroupsRequestData().setGroups(names),
                new ConsumerGroupDescribeRequestData().setGroupIds(names),
                new StreamsGroupDescribeRequestData().setGroupIds(names),
                new ShareGroupDescribeRequestData().setGroupIds(names),
                new DescribeShareGroupOffsetsRequestData().setGroups(Collections.nCopies(REPEATS, shareOffsets)),
                new DescribeTransactionsRequestData().setTransactionalIds(names),
                new DescribeProducersRequestData()
                        .setTopics(new DescribeProducersRequestData.TopicRequestCollection(
                                List.of(producers).iterator())),
                new DeleteAclsRequestData().setFilters(Collections.nCopies(REPEATS, anyAcl)))) {
            ApiKeys api = ApiKeys.forId(request.apiKey());
            assertClosedFor(request, api.latestVersion(false), api.name + " has more than 16 repeated names");
        }

        assertThat(wire.call(
                                new DescribeGroupsRequestData().setGroups(names.subList(0, 17)),
                                5,
                                DescribeGroupsResponseData.class)
                        .groups())
                .hasSize(17);
    }

    @Test
    void theSettingsOfThousandsOfResourcesAreDescribedButNotOfTensOfThousands() throws Exception {
        start(Map.of());
        List<String> names =
                IntStream.range(0, REPEATS).mapToObj(index -> "name" + index).toList();
        var creation = new CreateTopicsRequestData();
        names.subList(0, 10_000).forEach(name -> creation.topics().add(RawTopics.creatable(name, 1, Map.of())));
        wire.call(creation, 4, CreateTopicsResponseData.class);

        var described = wire.call(
                describeConfigs(names.subList(0, 10_000), ConfigResource.Type.TOPIC),
                4,
                DescribeConfigsResponseData.class);

        assertThat(described.results())
                .hasSize(10_000)
                .allMatch(result -> !result.configs().isEmpty());
        assertClosedFor(
                describeConfigs(names.subList(0, 10_000), ConfigResource.Type.TOPIC)
                        .setIncludeSynonyms(true)
                        .setIncludeDocumentation(true),
                4,
                "the reply to its DescribeConfigs would take more than");
        assertClosedFor(describeConfigs(names, ConfigResource.Type.GROUP), 4, "DescribeConfigs names more than");
    }

    @Test
    void aReplyThatWouldFillTheHeapIsNotWritten() throws Exception {
        start(Map.of());
        Topic topic = newTopic(1, Map.of());
        var group = new RawGroup(wire, "wordy");
        assertThat(group.commit(10, group.commitRequest(topic, 0, 0, "m".repeat(4_000))))
                .isEqualTo(Errors.NONE);
        var wanted = new OffsetFetchRequestTopic()
                .setName(topic.name())
                .setPartitionIndexes(Collections.nCopies(REPEATS, 0));

        assertClosedFor(
                new OffsetFetchRequestData().setGroupId(group.id()).setTopics(List.of(wanted)),
                7,
                "the reply to its OffsetFetch would take more than");
    }

    private void assertClosedFor(ApiMessage request, int version, String warning) {
        WireClient client = connect();
        client.send(request, version);
        assertThat(client.awaitDisconnect()).as(warning).isTrue();
        awaitWarning(warning);
    }

    private static DescribeConfigsRequestData describeConfigs(List<String> names, ConfigResource.Type type) {
        return new DescribeConfigsRequestData()
                .setResources(names.stream()
                        .map(name -> new DescribeConfigsResource()
                                .setResourceType(type.id())
                                .setResourceName(name)
                                .setConfigurationKeys(null))
                        .toList());
    }
}
