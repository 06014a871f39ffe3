package io.brooklet.compat.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MinIO on loopback, with one bucket and fixed credentials. It keeps its objects from one start to the next. */
public final class S3Server implements AutoCloseable {

    public static final String BUCKET = "tier";
    public static final String ACCESS_KEY = "brooklet";
    public static final String SECRET_KEY = "brooklet-secret";

    private static final String PACKAGE = "minio-server=2025.01.20.14.49.07";
    private static final Duration LIMIT = Duration.ofSeconds(60);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    private final TempFolder folder = new TempFolder();
    private final int port = FreePorts.next();
    private final Path program;
    private @Nullable ChildProcess process;

    /** Installs it from conda-forge if need be, and starts it. */
    public S3Server() throws IOException, InterruptedException {
        program = install();
        Files.createDirectories(bucketFolder());
        start();
    }

    public static boolean canBeInstalled() {
        return Stream.of(requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "micromamba")));
    }

    /** Gives a broker the credentials, and keeps its SDK from looking for any others. */
    public static Launcher withCredentials(Launcher launcher, String secretKey) {
        return (settingsFile, dataFolder, port, settings) -> {
            ProcessBuilder builder = launcher.prepare(settingsFile, dataFolder, port, settings);
            builder.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
            builder.environment()
                    .putAll(Map.of(
                            "AWS_ACCESS_KEY_ID",
                            ACCESS_KEY,
                            "AWS_SECRET_ACCESS_KEY",
                            secretKey,
                            "AWS_EC2_METADATA_DISABLED",
                            "true"));
            return builder;
        };
    }

    public String endpoint() {
        return "http://" + BrokerProcess.HOST + ":" + port;
    }

    /** A broker's settings for a tier at this address. */
    public Map<String, String> settings(String url) {
        return Map.of(
                "remote.log.storage.system.enable",
                "true",
                "brooklet.remote.url",
                url,
                "brooklet.remote.s3.endpoint",
                endpoint(),
                "brooklet.remote.s3.path.style",
                "true");
    }

    /** It has a folder for each object. */
    public Path bucketFolder() {
        return folder.path().resolve("data").resolve(BUCKET);
    }

    public ProcessHandle handle() {
        return requireNonNull(process).handle();
    }

    public void start() throws IOException, InterruptedException {
        Reaper.start();
        Path output = folder.path().resolve("output");
        var builder = new ProcessBuilder(
                        program.toString(), "server", "--address", BrokerProcess.HOST + ":" + port, "data")
                .directory(folder.path().toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        folder.path().toString(),
                        "MINIO_ROOT_USER",
                        ACCESS_KEY,
                        "MINIO_ROOT_PASSWORD",
                        SECRET_KEY,
                        "MINIO_BROWSER",
                        "off",
                        "MINIO_UPDATE",
                        "off"));
        ChildProcess started = new ChildProcess(builder);
        process = started;
        long startNanos = System.nanoTime();
        while (!isReady()) {
            if (started.exitsWithin(POLL_INTERVAL) || System.nanoTime() - startNanos > LIMIT.toNanos()) {
                kill();
                throw new IllegalStateException("MinIO did not start. It wrote:\n" + Files.readString(output));
            }
        }
    }

    public void kill() {
        if (process != null) {
            process.close();
            process = null;
        }
    }

    @Override
    public void close() throws IOException {
        kill();
        folder.close();
    }

    private boolean isReady() {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout((int) LIMIT.toMillis());
            String request = "GET /minio/health/cluster HTTP/1.0\r\nHost: " + BrokerProcess.HOST + "\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readNBytes("HTTP/1.0 200".length()), UTF_8).endsWith("200");
        } catch (IOException notYet) {
            return false;
        }
    }

    private static synchronized Path install() throws IOException, InterruptedException {
        Path prefix = Checkout.root().resolve("compat-tests/target/minio");
        if (!Files.exists(prefix.resolve("bin/minio"))) {
            ToolRun.of(List.of(
                            "micromamba",
                            "create",
                            "--yes",
                            "--quiet",
                            "--prefix",
                            prefix.toString(),
                            "--channel",
                            "conda-forge",
                            PACKAGE))
                    .outputOrThrow();
        }
        return prefix.resolve("bin/minio");
    }
}
