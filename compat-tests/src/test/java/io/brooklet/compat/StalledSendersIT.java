package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.WireClient;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StalledSendersIT extends LimitScenario {
    private static final int ANNOUNCED_BYTES = 90 * MB;

    @Test
    void aSmallHeapRefusesFiftyAnnouncementsOfNinetyMegabytes() throws Exception {
        start(Map.of());

        assertThat(announce(50)).allMatch(WireClient::awaitDisconnect);

        assertAnOrdinaryClientWorks();
    }

    @Test
    void whereSuchRequestsAreAllowedTheirAnnouncementsTakeNoMemory() throws Exception {
        start(
                withOption("-XX:MaxDirectMemorySize=16m"),
                FreePorts.next(),
                Map.of("queued.max.request.bytes", "100000000"));

        announce(50);

        assertAnOrdinaryClientWorks();
        assertNobodyWasClosed();
    }

    @Test
    @Tag("full")
    void aLargeHeapServesOneOfThemOnceItsBytesCome() throws Exception {
        start(withOption("-Xmx1g"), FreePorts.next(), Map.of());
        WireClient last = announce(50).get(49);
        assertAnOrdinaryClientWorks();

        byte[] frame = frameOf(new ApiVersionsRequestData(), 0);
        last.write(Arrays.copyOfRange(frame, Integer.BYTES, Integer.BYTES + ANNOUNCED_BYTES));

        assertThat(last.readFrame().getShort(Integer.BYTES)).isEqualTo(Errors.NONE.code());
        assertNobodyWasClosed();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "4"})
    @Tag("full")
    void manyThatSendTensOfMegabytesAndStallAreClosed(String threads) throws Exception {
        start(Map.of("num.network.threads", threads));
        byte[] most = ByteBuffer.allocate(25 * MB).putInt(30 * MB).array();
        var senders = new ArrayList<CompletableFuture<?>>();

        for (int i = 0; i < 20; i++) {
            WireClient client = connect();
            senders.add(CompletableFuture.runAsync(() -> client.write(most), task -> new Thread(task).start()));
        }

        eventually().until(() -> {
            assertAnOrdinaryClientWorks();
            return senders.stream().allMatch(CompletableFuture::isDone);
        });
        awaitWarning("exceeded queued.max.request.bytes");
    }

    @Test
    @Tag("full")
    void aFewBytesBehindALargeRequestDoNotKeepItsMemory() throws Exception {
        start(Map.of());
        byte[] fetch =
                frameOf(newPartition(Map.of()).fetchRequest(0).setMinBytes(2).setMaxWaitMs(100_000), 12);
        byte[] small = frameOf(new ApiVersionsRequestData(), 0);
        ByteBuffer stream = ByteBuffer.allocate(10 * MB + fetch.length + small.length + 1);
        stream.put(small)
                .putInt(0, 10 * MB - Integer.BYTES)
                .position(10 * MB)
                .put(fetch)
                .put(small);

        for (int i = 0; i < 20; i++) {
            WireClient client = connect();
            client.write(stream.array());
            client.readFrame();
        }

        assertAnOrdinaryClientWorks();
        assertNobodyWasClosed();
    }

    private List<WireClient> announce(int count) {
        List<WireClient> clients = Stream.generate(this::connect).limit(count).toList();
        clients.forEach(client -> client.write(
                ByteBuffer.allocate(Integer.BYTES).putInt(ANNOUNCED_BYTES).array()));
        return clients;
    }

    /** The last of two such options wins. */
    private static BrookletLauncher withOption(String option) {
        var program = new ArrayList<>(BrookletLauncher.jar().program());
        program.add(program.indexOf("-jar"), option);
        return new BrookletLauncher(program);
    }
}
