package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** It has the JVM to itself, since this module's tests run one at a time. */
@Timeout(600)
class LeakTest {
    @TempDir
    Path temporaryFolder;

    @Test
    void cyclesLeaveNoThreadHandleBufferOrFile() throws IOException {
        assertNothingLeaks(25);
    }

    @Test
    @Tag("full")
    void aThousandCyclesLeaveNothingEither() throws IOException {
        assertNothingLeaks(1_000);
    }

    private void assertNothingLeaks(int cycles) throws IOException {
        String usual = System.setProperty("java.io.tmpdir", temporaryFolder.toString());
        try {
            IntStream.range(0, 5).forEach(LeakTest::cycle);
            BrokerCase.eventually().until(() -> threads().isEmpty());
            long handles = handles();
            long directBytes = directBytes();

            var closed = IntStream.range(0, cycles).mapToObj(LeakTest::cycle).toList();

            BrokerCase.eventually().atMost(Duration.ofSeconds(2)).untilAsserted(() -> {
                assertThat(threads()).isEmpty();
                assertThat(handles()).isLessThanOrEqualTo(handles);
                assertThat(directBytes()).isLessThanOrEqualTo(directBytes);
                assertThat(temporaryFolder).isEmptyDirectory();
            });
            BrokerCase.eventually().untilAsserted(() -> {
                System.gc();
                assertThat(closed).allMatch(broker -> broker.get() == null);
            });
        } finally {
            System.setProperty("java.io.tmpdir", usual);
        }
    }

    /** Each leaves a client in the middle of a request, and they end in turn in every state that a broker can be closed in. */
    private static WeakReference<Object> cycle(int number) {
        Brooklet kafka =
                Brooklet.builder().topic("prices", 1, BrokerCase.COMPACTED).start();
        kafka.inject(Fault.delay(Duration.ofHours(1)));
        try (kafka;
                var client = new Socket(
                        InetAddress.getLoopbackAddress(),
                        Integer.parseInt(kafka.bootstrapServers().split(":")[1]))) {
            client.getOutputStream().write(HexFormat.of().parseHex("0000000a" + "0012000000000001ffff" + "0000ffff00"));
            kafka.write("prices", "k", "v");
            switch (number % 5) {
                case 0 -> kafka.crash();
                case 1 -> kafka.snapshot();
                case 2 -> kafka.compact("prices");
                case 3 -> kafka.reset();
                default -> Thread.currentThread().interrupt();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        assertThat(Thread.interrupted()).isEqualTo(number % 5 == 4);
        return new WeakReference<>(kafka.dataDir());
    }

    private static List<String> threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.startsWith("brooklet") || name.startsWith("globalEventExecutor"))
                .toList();
    }

    private static long handles() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
    }

    private static long directBytes() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }
}
