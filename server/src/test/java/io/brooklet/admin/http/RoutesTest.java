package io.brooklet.admin.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.admin.route.AdminRoutes;
import io.brooklet.broker.node.BrokerEnvironment;
import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.harness.route.ControlRoutes;
import io.brooklet.server.BrookletServer;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class RoutesTest {

    private BrookletServer broker;
    private HttpCaller http;

    @BeforeEach
    void startBroker() {
        broker = start(true);
        http = HttpCaller.of(broker);
    }

    @AfterEach
    void stopBroker() {
        broker.close();
    }

    @Test
    void recordsAreWrittenAgedAndReadAsTextOrBase64() throws Exception {
        http.ok("POST /topics {'name':'orders','partitions':2,'settings':{'retention.ms':3600000}}");
        http.ok("POST /topics/orders/records {'records':[{'value':'old'}]}");
        http.ok("POST /clock/advance {'by':'P8D'}");
        long nowMs = System.currentTimeMillis();
        http.ok("POST /topics/orders/records {'records':[{'key':'é','valueBase64':'/w==','partition':0,'timestamp':"
                + nowMs + ",'headers':[{'key':'h'}]},{'partition':1}]}");

        assertThat(http.ok("GET /topics/orders/records?limit=1"))
                .isEqualTo("{'records':[{'partition':0,'offset':1,'timestamp':" + nowMs
                        + ",'key':'é','valueBase64':'/w==','headers':[{'key':'h','value':null}]}]}");
        assertThat(http.ok("GET /topics/orders/records?partition=1&offset=1")).isEqualTo("{'records':[]}");
        assertThat(http.ok("GET /topics"))
                .startsWith(
                        "{'topics':[{'name':'orders','partitions':2,'internal':false,'cleanupPolicy':'delete','offsets':2,");
    }

    @Test
    void anAdvanceRunsTheListenersWhichMayUseTheControls() throws Exception {
        var controls = broker.controls();
        controls.advanceListeners().add(() -> controls.setDiskFull(true));

        http.ok("POST /clock/advance {'by':'PT1S'}");

        assertThat(controls.advancedMs()).isEqualTo(1_000);
        assertThat(controls.report()).contains("filled the disk");
    }

    @Test
    void theClockIsAheadByAllThatWasAdvancedEvenAfterAReset() throws Exception {
        http.ok("POST /clock/advance {'by':'PT1H'}");
        http.ok("POST /reset");
        long beforeMs = System.currentTimeMillis();

        String clock = http.ok("GET /clock");

        assertThat(clock).contains("'advancedMs':3600000");
        assertThat(Long.parseLong(clock.replaceAll(".*'timestamp':(\\d+).*", "$1")) - 3_600_000)
                .isBetween(beforeMs, System.currentTimeMillis());
    }

    @Test
    void snapshotsHaveNamesAndFilesAndAResetCanKeepTopics(@TempDir Path folder) throws Exception {
        String file = folder.resolve("shop.zip").toString().replace('\\', '/');
        http.ok("POST /topics/orders/records {'records':[{'value':'tea'}]}");
        assertThat(http.ok("POST /snapshot {'name':'shop','file':'" + file + "'}"))
                .isEqualTo("{'name':'shop','snapshot':1}");
        assertThat(http.ok("GET /snapshots")).isEqualTo("{'snapshots':[{'snapshot':1,'name':'shop'}]}");

        for (String source : List.of("'name':'shop'", "'file':'" + file + "'")) {
            http.ok("POST /reset {'keepTopics':true}");
            assertThat(http.ok("GET /topics/orders/records")).doesNotContain("tea");
            http.ok("POST /restore {" + source + "}");
            assertThat(http.ok("GET /topics/orders/records")).contains("tea");
        }

        assertThat(http.call("POST /snapshot {'file':'" + file + ".sh'}").statusCode())
                .isEqualTo(400);
        assertThat(http.call("POST /restore {'file':'shop.zip'}").statusCode()).isEqualTo(400);
        assertThat(http.call("POST /restore {'name':'shop','snapshot':1}").statusCode())
                .isEqualTo(400);
        assertThat(http.call("POST /restore {'name':'other'}").statusCode()).isEqualTo(404);
    }

    @Test
    void chaosIsStartedArmedAndStopped() throws Exception {
        assertThat(http.ok("GET /findings")).isEqualTo("{'findings':[],'suspicions':[]}");
        assertThat(http.ok("POST /groups/billing/kill-point")).isEqualTo("{'armed':false}");

        assertThat(http.ok("POST /chaos {'seed':7,'kinds':['consumer-kill','throttle'],'intensity':'light'}"))
                .isEqualTo(
                        "{'seed':7,'kinds':['throttle','consumer-kill'],'intensity':'light','faultCount':0,'faults':[]}");
        assertThat(http.ok("POST /groups/billing/kill-point")).isEqualTo("{'armed':true}");
        assertThat(http.call("POST /groups/billing/kill-point").statusCode()).isEqualTo(409);
        assertThat(http.ok("POST /await/kill-point {'group':'billing','timeout':'PT0S'}"))
                .isEqualTo("{'reached':false}");
        http.ok("DELETE /groups/billing/kill-point");
        for (String wrong : List.of(
                "'seed':-1",
                "'seed':1,'kinds':[]",
                "'seed':1,'kinds':['fire']",
                "'seed':1,'kinds':[1]",
                "'seed':1,'intensity':'some'")) {
            assertThat(http.call("POST /chaos {" + wrong + "}").statusCode())
                    .as(wrong)
                    .isEqualTo(400);
        }
        assertThat(http.ok("GET /chaos")).startsWith("{'seed':7,");

        http.ok("DELETE /chaos");
        assertThat(http.ok("GET /chaos")).startsWith("{'seed':null,");
    }

    @Test
    void theBrokerIsCompactedRewoundAndCrashed() throws Exception {
        http.ok("POST /topics {'name':'prices','settings':{'cleanup.policy':'compact'}}");
        http.ok("POST /topics/prices/records {'records':[{'key':'k','value':'old'},{'key':'k','value':'new'}]}");
        assertThat(http.ok("POST /snapshot")).isEqualTo("{'snapshot':1}");
        http.ok("POST /topics/prices/compact");
        assertThat(http.ok("GET /topics/prices/records")).doesNotContain("old");

        http.ok("POST /reset");
        assertThat(http.call("GET /topics/prices/records").statusCode()).isEqualTo(404);
        http.ok("POST /restore {'snapshot':1}");
        http.ok("POST /await/records {'topic':'prices','count':2}");

        http.ok("POST /crash");
        assertThat(http.send("GET", "/health", "").statusCode()).isEqualTo(503);
        assertThat(http.call("GET /topics").statusCode()).isEqualTo(409);
        http.ok("POST /restart");
        assertThat(http.send("GET", "/health", "").statusCode()).isEqualTo(200);

        http.ok("POST /disk/fill");
        assertThat(http.ok("GET /report")).contains("filled the disk");
        http.ok("POST /disk/free");
        assertThat(http.ok("GET /report")).doesNotContain("filled the disk");
    }

    @Test
    void aFaultActsIsListedAndIsRemoved() throws Exception {
        assertThat(http.ok("POST /faults {'effect':'disconnect','api':'ApiVersions','times':1}"))
                .contains("'id':1");
        http.ok("POST /faults {'effect':'delay','delay':'PT1S','topic':'orders','partition':0,'clientId':'shop'}");
        try (var client = new Socket(
                InetAddress.getLoopbackAddress(),
                broker.listeners().get(0).bound().port())) {
            client.getOutputStream().write(HexFormat.of().parseHex("0000000a0012000000000001ffff"));
            assertThat(client.getInputStream().read()).isEqualTo(-1);
        }
        http.ok("DELETE /faults/2");

        assertThat(http.ok("GET /faults"))
                .isEqualTo(
                        "{'faults':[{'hits':1,'id':1,'rule':'drop the connection for ApiVersions, once','spent':true}]}");
        http.ok("DELETE /faults");
        assertThat(http.ok("GET /faults")).isEqualTo("{'faults':[]}");
    }

    @Test
    void aWaitLeavesOtherCallsFreeAndOneThatRunsOutHasTheReport() throws Exception {
        var waiting = HttpCaller.CLIENT.sendAsync(
                http.request("POST", "/api/v1/await/records", "{\"topic\":\"orders\",\"count\":1}")
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        HttpResponse<String> timedOut = http.call("POST /await/assigned {'group':'g','timeout':'PT0.1S'}");
        assertThat(waiting).isNotDone();
        http.ok("POST /topics/orders/records {'records':[{}]}");

        assertThat(waiting.get().statusCode()).isEqualTo(200);
        assertThat(timedOut.statusCode()).isEqualTo(422);
        assertThat(timedOut.body()).contains("there is no group 'g'", "Topics");
    }

    @Test
    void aWaitReturnsTheRecordsThatMatchOrShowsTheNearest() throws Exception {
        http.ok("POST /topics/orders/records {'records':[{'key':'ada','value':'tea'},{'key':'ada'},"
                + "{'key':'bob','value':'green tea','headers':[{'key':'via','value':'web'}]}]}");

        assertThat(http.ok("POST /await/records {'topic':'orders','headers':[{'key':'via','value':'web'}]}"))
                .contains("'count':1", "'offset':2");
        assertThat(http.ok("POST /await/records {'topic':'orders','key':'ada','tombstone':true,'partition':0}"))
                .contains("'count':1", "'offset':1");
        assertThat(
                        http.ok(
                                "POST /await/exactly {'topic':'orders','count':1,'valueContains':'tea','from':[1],'quietPeriod':'PT0S'}"))
                .contains("'count':1", "'offset':2");
        assertThat(http.ok("POST /await/quiet {'topic':'orders','limit':1,'quietPeriod':'PT0.01S'}"))
                .contains("'count':3", "'offset':0")
                .doesNotContain("'offset':1");

        HttpResponse<String> tooMany = http.call("POST /await/exactly {'topic':'orders','count':1,'key':'ada'}");
        assertThat(tooMany.statusCode()).isEqualTo(422);
        assertThat(tooMany.body()).contains("it has at least 2");
        assertThat(http.call("POST /await/records {'topic':'orders','key':'bob','value':'tea!','timeout':'PT0S'}")
                        .body())
                .contains("its value is 'green tea', not 'tea!'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST /clock/advance                                               | 400 | by
            POST /clock/advance {'by':'8 days'}                               | 400 | by
            POST /clock/advance {'by':8}                                      | 400 | by
            POST /clock/advance {'by':'-P1D'}                                 | 400 | by
            POST /clock/advance {'bye':'P1D'}                                 | 400 | bye
            POST /clock/advance {'by':'P1D','by':'P2D'}                       | 400 | body
            POST /clock/advance {'by':                                        | 400 | body
            POST /clock/advance ['P1D']                                       | 400 | body
            POST /reset {'all':true}                                          | 400 | all
            POST /reset?all=1                                                 | 400 | all
            POST /topics {'name':'a b'}                                       | 400 | name
            POST /topics {'name':'t','partitions':1.5}                        | 400 | partitions
            POST /topics {'name':'t','settings':{'retention.ms':[]}}          | 400 | settings.retention.ms
            POST /topics {'name':'t','settings':{'retention.ms':'x'}}         | 400 | settings
            POST /topics/t/records {'records':[{},{'valueBase64':'!'}]}       | 400 | records[1].valueBase64
            POST /topics/t/records {'records':[{'headers':[{'value':'v'}]}]}  | 400 | records[0].headers[0].key
            POST /topics/t/records {'records':[{'partition':7}]}              | 400 | records[0].partition
            GET /topics/t/records?limit=many                                  | 400 | limit
            POST /faults {'effect':'explode'}                                 | 400 | effect
            POST /faults {'effect':'error'}                                   | 400 | error
            POST /faults {'effect':'disconnect','delay':'PT1S'}               | 400 | delay
            POST /faults {'effect':'disconnect','api':'Heartbeat','topic':'t'} | 400 | topic
            POST /await/committed {'group':'g','timeout':'P2D'}               | 400 | timeout
            POST /await/exactly {'topic':'t'}                                 | 400 | count
            POST /await/quiet {'topic':'t','quietPeriod':'-PT1S'}             | 400 | quietPeriod
            POST /await/records {'topic':'t','value':'v','tombstone':true}    | 400 | tombstone
            POST /await/records {'topic':'t','from':[-1]}                     | 400 | from
            GET /groups/g/lag                                                 | 404 | group
            POST /restore {'snapshot':9}                                      | 404 | snapshot
            POST /groups/a%2Fb/expire {'member':'m'}                          | 404 | group
            POST /topics/t/search {'order':'up'}                              | 400 | order
            POST /topics/t/search {'offset':1,'timestamp':1}                  | 400 | timestamp
            POST /topics/t/search {'cursor':[-1]}                             | 400 | cursor
            POST /topics/t/search {'limit':1001}                              | 400 | limit
            POST /topics/t/search                                             | 404 | topic
            GET /topics?internal=maybe                                        | 400 | internal
            GET /topics/t/partitions/x/segments                               | 400 | partition
            POST /groups/g/offsets                                            | 400 | to
            POST /groups/g/offsets {'to':'latest','partition':0}              | 400 | topic
            POST /groups/g/offsets {'to':'latest'}                            | 404 | group
            GET /clients/7                                                    | 404 | id
            DELETE /faults {'id':1}                                           | 400 | body
            DELETE /faults/                                                   | 404 | id
            DELETE /faults/x                                                  | 404 | id
            """)
    void aBadCallNamesTheFieldAndChangesNothing(String line, int status, String field) throws Exception {
        HttpResponse<String> response = http.call(line);

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.body()).contains("\"field\":\"" + field + "\"");
        assertThat(http.ok("GET /topics")).isEqualTo("{'topics':[]}");
    }

    @Test
    void theLargestOffsetCanBeAskedForAndASettingThatNoReplyCouldHoldIsRefused() throws Exception {
        http.ok("POST /topics {'name':'t'}");
        String replicas = "0:1,".repeat(10_000) + "0:1";

        assertThat(http.ok("GET /topics/t/records?offset=" + Long.MAX_VALUE)).isEqualTo("{'records':[]}");
        HttpResponse<String> response = http.call(
                "POST /topics {'name':'u','settings':{'leader.replication.throttled.replicas':'" + replicas + "'}}");
        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(response.body()).contains("longer than");
    }

    @Test
    void anotherSitesPageOrNameIsRefused() throws Exception {
        http.ok("POST /topics {'name':'kept'}");
        HttpRequest foreign = http.request("POST", "/api/v1/reset", "")
                .header("Origin", "http://example.test")
                .build();

        assertThat(HttpCaller.CLIENT
                        .send(foreign, HttpResponse.BodyHandlers.discarding())
                        .statusCode())
                .isEqualTo(403);
        assertThat(http.raw("POST /api/v1/reset HTTP/1.1\r\nHost: example.test\r\nConnection: close\r\n\r\n"))
                .startsWith("HTTP/1.1 403");
        assertThat(http.raw("nonsense\r\n\r\n")).startsWith("HTTP/1.1 400");
        assertThat(http.ok("GET /topics")).contains("kept");
    }

    @Test
    void withoutTheSettingThereAreNoControls() throws Exception {
        broker.close();
        broker = start(false);
        http = HttpCaller.of(broker);

        HttpResponse<String> response = http.call("POST /reset");

        assertThat(response.statusCode()).isEqualTo(404);
        assertThat(response.body()).contains("brooklet.test.controls=true");
        assertThat(http.send("GET", "/health", "").statusCode()).isEqualTo(200);
    }

    @Test
    void theDescriptionHasExactlyTheRoutesAndAllTheirFields() throws Exception {
        String description = http.call("GET /openapi.yaml").body();
        var described = new ArrayList<String>();
        String path = "";
        for (String line : description.lines().toList()) {
            path = line.startsWith("  /") ? line.strip().replace(":", "") : path;
            if (line.matches(" {4}(get|post|delete):")) {
                described.add(line.strip().replace(":", " ").toUpperCase(Locale.ROOT) + path);
            }
        }
        List<Route> routes = Stream.concat(
                        AdminRoutes.of(broker.controls().operations()).stream(),
                        new ControlRoutes(broker.controls()).all().stream())
                .filter(route -> !route.path().get(0).matches("|console"))
                .toList();

        assertThat(routes)
                .map(route -> route.method() + " /" + String.join("/", route.path()))
                .containsExactlyInAnyOrderElementsOf(described);
        assertThat(routes)
                .flatMap(route -> route.handler() instanceof Route.FieldsHandler own ? own.fields() : List.<String>of())
                .isNotEmpty()
                .allSatisfy(field -> assertThat(description).containsAnyOf(" " + field + ":", "name: " + field));
    }

    private static BrookletServer start(boolean controls) {
        BrokerSettings settings = new SettingsBuilder()
                .set("brooklet.ephemeral", true)
                .set("brooklet.http.port", 0)
                .set("brooklet.test.controls", controls)
                .build(warning -> {});
        return BrookletServer.start(
                new BrokerSpec(settings, List.of(Listener.allOf(settings).get(0).onPort(0)), true, List.of(), false),
                BrokerEnvironment.real(settings));
    }
}
