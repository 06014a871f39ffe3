package io.brooklet.admin.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.harness.fault.FaultInjector;
import io.brooklet.server.ServerCase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Clients that hold on to the HTTP port's connections and memory, and what {@code /health} says meanwhile. */
class HttpLimitsTest extends ServerCase {
    private static final String HEALTH = "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n";

    private final List<Socket> sockets = new ArrayList<>();
    private HttpCaller http;

    @BeforeEach
    void serveHttp() throws IOException {
        start("brooklet.http.port=0", "brooklet.test.controls=true");
        http = HttpCaller.of(server);
    }

    @AfterEach
    void closeSockets() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Test
    void theConnectionThatHasBeenIdleLongestGivesWayToANewOne() throws Exception {
        for (int i = 0; i < 300; i++) {
            assertThat(send(HEALTH).getInputStream().readNBytes(12)).asString().isEqualTo("HTTP/1.1 200");
        }

        assertThat(sockets.get(0).getInputStream().readAllBytes()).asString().endsWith("\"up\"}\n");
    }

    @Test
    void unfinishedBodiesAreClosedOldestFirstWhenTogetherTheyAreTooLarge() throws Exception {
        for (int i = 0; i < 6; i++) {
            send("POST /api/v1/topics HTTP/1.1\r\nHost: localhost\r\nContent-Length: 16000001\r\n\r\n")
                    .getOutputStream()
                    .write(new byte[16_000_000]);
        }

        assertThat(sockets.get(0).getInputStream().read()).isEqualTo(-1);
        assertThat(http.send("GET", "/health", "").statusCode()).isEqualTo(200);
        assertThat(http.send("POST", "/api/v1/topics", "{\"name\":\"orders\"}" + " ".repeat(16_000_000))
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void pipelinedRequestsAreAllAnswered() throws Exception {
        String answers = http.raw(HEALTH.repeat(20) + HEALTH.replace("\r\n\r\n", "\r\nConnection: close\r\n\r\n"));

        assertThat(answers.split("HTTP/1.1 200", -1)).hasSize(22);
    }

    @Test
    void healthIsDownWhileTheDiskIsFullAndUpAsSoonAsItHasRoom() throws Exception {
        http.ok("POST /disk/fill");
        HttpResponse<String> full = http.send("GET", "/health", "");

        assertThat(full.statusCode()).isEqualTo(503);
        assertThat(full.body()).contains("The disk is full");

        http.ok("POST /disk/free");
        assertThat(http.send("GET", "/health", "").statusCode()).isEqualTo(200);
    }

    @Test
    void onlyTheLastHundredSpentFaultsStayListed() throws Exception {
        for (int i = 0; i < 120; i++) {
            http.ok("POST /faults {'effect':'delay','delay':'PT0S','api':'DescribeCluster','times':1}");
        }
        var admin = admin();
        for (int i = 0; i < 120; i++) {
            admin.describeCluster().clusterId().get();
        }

        assertThat(controls.faults().all())
                .hasSize(100)
                .allMatch(FaultInjector.Active::isSpent)
                .first()
                .extracting(FaultInjector.Active::id)
                .isEqualTo(21);
    }

    private Socket send(String request) throws IOException {
        var socket = new Socket(InetAddress.getLoopbackAddress(), http.port());
        sockets.add(socket);
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }
}
