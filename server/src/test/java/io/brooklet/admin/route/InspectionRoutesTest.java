package io.brooklet.admin.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.admin.http.HttpCaller;
import io.brooklet.admin.inspect.LogLayout;
import io.brooklet.server.ServerCase;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The routes that the console reads, with real clients at work. */
class InspectionRoutesTest extends ServerCase {
    private HttpCaller http;

    @BeforeEach
    void serve() throws IOException {
        start("brooklet.http.port=0", "brooklet.test.controls=true");
        http = HttpCaller.of(server);
    }

    @Test
    void aTopicIsChangedGrownAndDeletedAsKafkaClientsSeeIt() throws Exception {
        createTopic("orders", 1, "retention.ms=5000");

        http.ok("POST /topics/orders/settings {'settings':{'retention.ms':null,'cleanup.policy':'compact'}}");
        http.ok("POST /topics/orders/partitions {'partitions':3}");
        assertThat(http.call("POST /topics/orders/partitions {'partitions':2}").statusCode())
                .isEqualTo(400);
        assertThat(http.call("POST /topics/orders/settings {'settings':{'segment.ms':'soon'}}")
                        .statusCode())
                .isEqualTo(400);

        assertThat(http.ok("GET /topics/orders"))
                .contains("'name':'cleanup.policy','value':'compact','own':true")
                .contains("'name':'retention.ms','value':'604800000','own':false");
        assertThat(producer().partitionsFor("orders")).hasSize(3);
        assertThat(http.ok("GET /topics/orders/partitions?partition=1&limit=1"))
                .matches("\\{'partitions':\\[\\{'partition':1,'leader':\\d+,[^{]*");
        http.ok("DELETE /topics/orders");
        assertThat(admin().listTopics().names().get()).isEmpty();
        assertThat(http.ok("GET /broker"))
                .contains(
                        "'ephemeral':true",
                        instance.listeners().get(0).advertised().toString());
    }

    @Test
    void thePictureShowsWhatIsCompactedAndWhenEachSegmentExpires() throws Exception {
        createTopic(
                "prices",
                1,
                "cleanup.policy=compact,delete",
                "segment.ms=3600000",
                "retention.ms=36000000",
                "index.interval.bytes=1");
        write("prices", "a", "a", "b");
        controls.advance(Duration.ofHours(2));
        write("prices", "c");
        controls.compact("prices");
        write("prices", "d", "d");

        LogLayout layout = controls.operations()
                .inspectPartition("prices", 0, open -> LogLayout.of(open, 0, 50, instance.clock()));
        assertThat(layout.cleanedOffset()).isEqualTo(4);
        assertThat(layout.segments())
                .last()
                .extracting("baseOffset", "endOffset", "active")
                .containsExactly(4L, 6L, true);
        assertThat(layout.segments().get(0).expiresInMs())
                .isLessThanOrEqualTo(Duration.ofHours(10).toMillis());
        assertThat(http.ok("GET /topics/prices/partitions/0/segments?limit=1"))
                .contains("'later':0,'segments':[{'baseOffset':4,");
        assertThat(http.ok("GET /topics/prices/partitions/0/segments/4?limit=1"))
                .contains("'position':0,'baseOffset':4,", "'nextOffset':5");
        assertThat(http.ok("GET /topics/prices/partitions/0/segments/4?offset=5"))
                .contains("'offsetIndex':[{'offset':5,", "'nextOffset':null");
        assertThat(http.call("GET /topics/prices/partitions/0/segments/5").statusCode())
                .isEqualTo(404);
    }

    @Test
    void aSegmentIsDeletedWhenThePictureSaidItWouldBe() {
        createTopic("logs", 1, "segment.ms=3600000", "retention.ms=36000000");
        write("logs", "old");
        controls.advance(Duration.ofHours(2));
        write("logs", "new");
        Supplier<LogLayout> layout = () ->
                controls.operations().inspectPartition("logs", 0, open -> LogLayout.of(open, 0, 50, instance.clock()));

        controls.advance(
                Duration.ofMillis(layout.get().segments().get(0).expiresInMs()).minusMinutes(2));
        assertThat(layout.get().startOffset()).isZero();
        controls.advance(Duration.ofMinutes(3));
        assertThat(layout.get().startOffset()).isOne();
    }

    @Test
    void aTransactionIsListedWhileItIsOpenAndItsRecordsShowItsFate() throws Exception {
        createTopic("orders", 1);
        KafkaProducer<String, String> producer = producer("transactional.id=till");
        producer.initTransactions();
        producer.beginTransaction();
        producer.send(new ProducerRecord<>("orders", "one")).get();

        assertThat(http.ok("GET /transactions"))
                .contains("'transactionalId':'till','state':'Ongoing'", "'topic':'orders'");
        assertThat(http.ok("POST /topics/orders/search")).contains("'transaction':'open'");
        assertThat(http.ok("GET /topics/orders/partitions/0/segments")).contains("'lastStableOffset':0,'endOffset':1");

        producer.abortTransaction();
        producer.beginTransaction();
        producer.send(new ProducerRecord<>("orders", "two"));
        producer.commitTransaction();
        eventually()
                .untilAsserted(
                        () -> assertThat(http.ok("GET /transactions")).isEqualTo("{'transactions':[],'offline':[]}"));
        assertThat(http.ok("POST /topics/orders/search"))
                .containsSubsequence("'one'", "'aborted'", "'two'", "'committed'");
        assertThat(http.ok("GET /topics/orders/partitions/0/segments/0"))
                .containsSubsequence("'marker':'abort'", "'marker':'commit'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aGroupsOffsetsAreResetOnlyOnceItIsEmpty(String protocol) throws Exception {
        createTopic("orders", 1);
        write("orders", "a", "b", "c");
        KafkaConsumer<String, String> consumer =
                consumer("group.id=a/b", "client.id=reader", "group.protocol=" + protocol);
        consumer.subscribe(List.of("orders"));
        poll(consumer::poll, 3);
        consumer.commitSync();
        write("orders", "d");

        assertThat(http.ok("GET /groups"))
                .contains("'id':'a/b','type':'" + protocol + "','state':'Stable','lag':1,'members':1");
        assertThat(http.ok("GET /groups/a%2Fb")).contains("'clientId':'reader'", "'offset':3,'endOffset':4,'lag':1");
        assertThat(http.call("POST /groups/a%2Fb/offsets {'to':'earliest'}").body())
                .contains("stop its consumers first");
        assertThat(http.call("DELETE /groups/a%2Fb").statusCode()).isEqualTo(409);

        consumer.close();
        assertThat(http.ok("POST /groups/a%2Fb/offsets {'to':'earliest','dryRun':true}"))
                .contains("'previous':3,'offset':0");
        assertThat(http.ok("POST /groups/a%2Fb/offsets {'offset':1}")).contains("'previous':3,'offset':1");
        assertThat(admin().listConsumerGroupOffsets("a/b")
                        .partitionsToOffsetAndMetadata()
                        .get()
                        .get(new TopicPartition("orders", 0))
                        .offset())
                .isOne();
        assertThat(http.ok("GET /topics/orders/offsets"))
                .isEqualTo("{'offsets':[{'group':'a/b','partition':0,'offset':1}],'offline':[]}");
        http.ok("DELETE /groups/a%2Fb");
        assertThat(http.ok("GET /groups")).isEqualTo("{'groups':[],'offline':[]}");
    }

    @Test
    void aShareGroupIsRewoundToRecordsFromBeforeItsTime() throws Exception {
        createTopic("jobs", 1);
        write("jobs", "early");
        KafkaShareConsumer<String, String> first = shareConsumer("group.id=workers", "fetch.max.wait.ms=20");
        first.subscribe(List.of("jobs"));
        eventually()
                .until(() -> first.poll(Duration.ofMillis(20)).isEmpty()
                        && http.ok("GET /groups").contains("'type':'share','state':'Stable'"));
        first.close();

        assertThat(http.ok("POST /groups/workers/offsets {'to':'earliest','topic':'jobs'}"))
                .contains("'offset':0");
        assertThat(http.ok("GET /groups/workers")).contains("'offset':0,'endOffset':1,'lag':1");
        KafkaShareConsumer<String, String> second = shareConsumer("group.id=workers", "fetch.max.wait.ms=20");
        second.subscribe(List.of("jobs"));
        assertThat(poll(second::poll, 1)).extracting(ConsumerRecord::value).containsExactly("early");
    }

    @Test
    void aClientIsListedWithItsSoftwareRequestsAndErrors() throws Exception {
        assertThatThrownBy(
                        admin("client.id=<b>").deleteTopics(List.of("missing")).all()::get)
                .hasCauseInstanceOf(UnknownTopicOrPartitionException.class);

        Matcher client = Pattern.compile(
                        "'id':(\\d+),'clientId':'<b>','softwareName':'apache-kafka-java'[^}]*'errors':1")
                .matcher(http.ok("GET /clients"));
        assertThat(client.find()).isTrue();
        assertThat(http.ok("GET /clients/" + client.group(1)))
                .contains("'api':'DeleteTopics'", "'text':'UNKNOWN_TOPIC_OR_PARTITION'");
        assertThat(http.send("GET", "/metrics", "").body()).contains("brooklet_connections");
    }
}
