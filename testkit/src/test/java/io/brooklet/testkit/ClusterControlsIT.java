package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;

class ClusterControlsIT extends ClusterCase {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    @Test
    void aFaultActsOnOneNodeWhoseReportShowsTheRequests() {
        start(builder());
        int leader = cluster.leaderOf("orders", 0);
        InjectedFault atLeader =
                cluster.inject(leader, Fault.loseReply().api("Produce").times(1));
        InjectedFault atFollower =
                cluster.inject(neighbourOf(leader), Fault.disconnect().api("Produce"));

        sendTo(producer(), ORDERS, null, "tea");

        assertThat(atLeader.hits()).isOne();
        assertThat(atFollower.hits()).isZero();
        assertThat(committed(ORDERS)).containsExactly("tea");
        assertThat(cluster.report(leader)).contains("Produce orders-0");
        assertThatIllegalStateException()
                .isThrownBy(() -> cluster.httpUrl(leader))
                .withMessageContaining("brooklet.http.port");
    }

    @Test
    void everyNodeHasTheAdminApiAndRefusesTheControlsThatNeedASingleBroker() throws Exception {
        start(builder().setting("brooklet.http.port", 0).setting("brooklet.test.controls", true));

        assertThat(call(1, "POST", "/topics", "{\"name\":\"invoices\"}").statusCode())
                .isEqualTo(200);

        for (int node : cluster.nodeIds()) {
            eventually()
                    .untilAsserted(() ->
                            assertThat(call(node, "GET", "/topics", "").body()).contains("invoices"));
            HttpResponse<String> reset = call(node, "POST", "/reset", "");
            assertThat(reset.statusCode()).isEqualTo(409);
            assertThat(reset.body()).contains("needs a single broker");
        }
    }

    private HttpResponse<String> call(int node, String method, String path, String body) throws Exception {
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(cluster.httpUrl(node) + "/api/v1" + path))
                        .method(method, HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
