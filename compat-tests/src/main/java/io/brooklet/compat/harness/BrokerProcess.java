package io.brooklet.compat.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.jspecify.annotations.Nullable;

/** A broker in a process of its own. It keeps its port and data from one start to the next, and close removes both. */
public final class BrokerProcess implements AutoCloseable {
    public static final String HOST = "127.0.0.1";

    private static final Duration LIMIT = Duration.ofSeconds(90);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(3);
    private static final Set<BrokerProcess> OPEN = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(BrokerProcess::close)));
    }

    private final TempFolder folder;
    private final int port;
    private final Path outputFile;
    private final ProcessBuilder command;
    private volatile @Nullable ChildProcess process;
    private volatile @Nullable Company company;

    /** The other nodes of a broker that a scenario uses as if it were alone. They end with it. */
    public interface Company {
        ClusterProcess cluster();

        /** Runs after each start of the broker. */
        void welcome() throws IOException, InterruptedException;
    }

    private BrokerProcess(TempFolder folder, int port, ProcessBuilder command) throws IOException {
        this.folder = folder;
        this.port = port;
        Path outputs = Files.createDirectories(Checkout.root().resolve("compat-tests/target/broker-output"));
        this.outputFile = Files.createTempFile(outputs, "port-" + port + "-", ".txt");
        this.command = command.directory(folder.path().toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(outputFile.toFile()));
    }

    /** A broker that is ready for {@link #start()}. */
    public static BrokerProcess prepare(Launcher launcher, int port, Map<String, String> settings)
            throws IOException, InterruptedException {
        Reaper.start();
        TempFolder folder = new TempFolder();
        try {
            Path home = folder.path();
            BrokerProcess broker = new BrokerProcess(
                    folder,
                    port,
                    launcher.prepare(home.resolve("server.properties"), home.resolve("data"), port, settings));
            OPEN.add(broker);
            return broker;
        } catch (IOException | InterruptedException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    /** Starts the broker, and returns the time from exec until Metadata named a broker. */
    public Duration start() throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        launch();
        awaitServing();
        Company others = company;
        if (others != null) {
            others.welcome();
        }
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    /** Starts the process, and does not wait for it. */
    public void launch() throws IOException {
        if (process != null) {
            throw new IllegalStateException("The broker is already running.");
        }
        process = new ChildProcess(command);
    }

    public void awaitServing() throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        ChildProcess started = running();
        while (!answersMetadata()) {
            boolean exited = started.exitsWithin(POLL_INTERVAL);
            if (exited || System.nanoTime() - startNanos > LIMIT.toNanos()) {
                kill();
                throw new IllegalStateException(
                        "The broker " + (exited ? "exited" : "did not answer") + " at start. It wrote:\n" + output());
            }
        }
    }

    public boolean isRunning() {
        return process != null;
    }

    public @Nullable Company company() {
        return company;
    }

    public void keepCompanyWith(Company others) {
        company = others;
    }

    /** Sends a signal that Java cannot, such as STOP or CONT. */
    public void signal(String name) throws IOException, InterruptedException {
        ToolRun.of(List.of("sh", "-c", "kill -" + name + " " + handle().pid())).outputOrThrow();
    }

    private boolean answersMetadata() {
        try (WireClient client = connect()) {
            return !client.call(new MetadataRequestData().setTopics(List.of()), 1, MetadataResponseData.class)
                    .brokers()
                    .isEmpty();
        } catch (UncheckedIOException notYet) {
            return false;
        }
    }

    /** Sends SIGTERM, waits for the end, and returns the exit code. On Windows this is a kill. */
    public int stop() throws InterruptedException {
        ChildProcess running = running();
        try {
            running.terminate();
            return running.awaitExit(LIMIT);
        } finally {
            kill();
        }
    }

    /** Does what {@code kill -9} does, and waits for the end. */
    public synchronized void kill() {
        ChildProcess running = process;
        if (running != null) {
            running.close();
            process = null;
        }
    }

    public WireClient connect() {
        return new WireClient(HOST, port);
    }

    public int port() {
        return port;
    }

    /** The value for {@code bootstrap.servers}. */
    public String address() {
        return HOST + ":" + port;
    }

    public Path dataFolder() {
        return folder.path().resolve("data");
    }

    /** Deletes a stopped broker's data, as the loss of its disk would. */
    public void wipe() throws IOException {
        TempFolder.delete(dataFolder());
    }

    public ProcessHandle handle() {
        return running().handle();
    }

    /** Standard output and error of every start so far. The file stays in {@code target/broker-output}. */
    public String output() throws IOException {
        Company others = company;
        return others == null ? ownOutput() : others.cluster().output();
    }

    String ownOutput() throws IOException {
        return new String(Files.readAllBytes(outputFile), UTF_8);
    }

    private ChildProcess running() {
        ChildProcess running = process;
        if (running == null) {
            throw new IllegalStateException("The broker is not running.");
        }
        return running;
    }

    @Override
    public void close() {
        Company others = company;
        if (others != null) {
            others.cluster().close();
        }
        closeAlone();
    }

    synchronized void closeAlone() {
        kill();
        OPEN.remove(this);
        try {
            folder.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
