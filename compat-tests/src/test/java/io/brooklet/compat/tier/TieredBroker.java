package io.brooklet.compat.tier;

import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.S3Server;
import io.brooklet.compat.harness.ToolRun;
import io.brooklet.compat.harness.WireClient;
import io.brooklet.storage.remote.ObjectStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.common.record.internal.CompressionType;

/** A broker with a tier of its own, whose tiered topics keep only their active segments. */
public final class TieredBroker implements AutoCloseable {

    public static final long EARLIEST_LOCAL = -4;

    /** Records whose times are this far apart each get a segment. */
    public static final long STEP_MS = 1_000;

    public final BrokerProcess process;
    public final ObjectStore store;
    public final Clients clients;
    private final Map<String, String> settings;
    private final List<WireClient> wires = new ArrayList<>();

    public TieredBroker(Backend backend, Map<String, String> overrides, String secretKey) throws Exception {
        String prefix = unique("broker");
        settings = new HashMap<>(backend.settings(prefix));
        settings.putAll(Map.of(
                "remote.log.manager.task.interval.ms",
                "20",
                "remote.log.manager.task.retry.backoff.max.ms",
                "200",
                "log.retention.check.interval.ms",
                "50"));
        settings.putAll(overrides);
        process = BrokerProcess.prepare(
                S3Server.withCredentials(BrookletLauncher.jar(), secretKey), FreePorts.next(), settings);
        process.start();
        store = backend.open(prefix);
        clients = new Clients(process.address());
    }

    public WireClient connect() {
        WireClient wire = process.connect();
        wires.add(wire);
        return wire;
    }

    public RawPartition newPartition() {
        WireClient wire = connect();
        Topic topic = new RawTopics(wire)
                .create(
                        unique("tiered"),
                        2,
                        Map.of("remote.storage.enable", "true", "local.retention.bytes", "1", "segment.ms", "500"));
        return new RawPartition(wire, topic, 0);
    }

    /** A partition with a record at each of these offsets, of which only the last is local. */
    public RawPartition tieredPartition(int records) {
        RawPartition partition = newPartition();
        append(partition, records);
        awaitTiered(partition);
        return partition;
    }

    public static void append(RawPartition partition, int records) {
        long first = partition.endOffset();
        LongStream.range(first, first + records)
                .forEach(offset -> partition.append(Batches.at(CompressionType.NONE, offset * STEP_MS)));
    }

    public static List<String> values(long firstOffset, long endOffset) {
        return LongStream.range(firstOffset, endOffset)
                .mapToObj(offset -> "at " + offset * STEP_MS)
                .toList();
    }

    public static void awaitTiered(RawPartition partition) {
        eventually()
                .untilAsserted(
                        () -> assertThat(partition.listOffset(EARLIEST_LOCAL).offset())
                                .isEqualTo(partition.endOffset() - 1));
    }

    /** The keys of a topic's objects. */
    public List<String> keys(RawPartition partition) throws IOException {
        return store.list(partition.topic().name() + "-" + partition.topic().id() + "/");
    }

    /** Runs a command of Brooklet's with the broker's settings and data folder. */
    public ToolRun run(String command, String... options) throws Exception {
        var line = new ArrayList<>(BrookletLauncher.jar().program());
        line.addAll(
                1,
                List.of(
                        "-Daws.accessKeyId=" + S3Server.ACCESS_KEY,
                        "-Daws.secretAccessKey=" + S3Server.SECRET_KEY,
                        "-Daws.disableEc2Metadata=true"));
        line.addAll(List.of(command, "--data-dir", process.dataFolder().toString()));
        settings.forEach((name, value) -> line.add("--override=" + name + "=" + value));
        line.addAll(List.of(options));
        return ToolRun.of(line);
    }

    @Override
    public void close() throws IOException {
        clients.close();
        wires.forEach(WireClient::close);
        process.close();
        store.close();
    }
}
