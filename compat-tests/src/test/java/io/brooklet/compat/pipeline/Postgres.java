package io.brooklet.compat.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.RunningProgram;
import io.brooklet.compat.harness.TempFolder;
import io.brooklet.compat.harness.ToolRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A PostgreSQL server with logical decoding, on loopback and in a folder of its own. */
public final class Postgres implements AutoCloseable {
    public static final String USER = "shop";

    /** PostgreSQL refuses to run as root. */
    private static final List<String> AS_OWNER = System.getProperty("user.name").equals("root")
            ? List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups")
            : List.of();

    private final TempFolder folder = new TempFolder();
    private final int port = FreePorts.next();
    private final RunningProgram server;

    public Postgres() throws Exception {
        if (!AS_OWNER.isEmpty()) {
            ToolRun.of(List.of("chown", "nobody", folder.path().toString())).outputOrThrow();
        }
        String data = folder.path().resolve("data").toString();
        ToolRun.of(command(
                        "initdb",
                        "--no-sync",
                        "--auth=trust",
                        "--encoding=UTF8",
                        "--locale=C",
                        "--username=" + USER,
                        data))
                .outputOrThrow();
        server = RunningProgram.start(
                "postgres",
                command(
                        "postgres",
                        "-D",
                        data,
                        "-p",
                        Integer.toString(port),
                        "-h",
                        BrokerProcess.HOST,
                        "-k",
                        "",
                        "-F",
                        "-c",
                        "wal_level=logical"));
        Application.await(server, () -> assertThat(psql("select 1").exitCode()).isZero());
    }

    public int port() {
        return port;
    }

    public void execute(String statements) throws Exception {
        psql(statements).outputOrThrow();
    }

    @Override
    public void close() throws IOException {
        server.close();
        folder.close();
    }

    private ToolRun psql(String statements) throws Exception {
        return ToolRun.of(command(
                "psql",
                "-X",
                "-h",
                BrokerProcess.HOST,
                "-p",
                Integer.toString(port),
                "-U",
                USER,
                "-d",
                "postgres",
                "-c",
                statements));
    }

    /** Debian keeps the server's programs off the path. */
    private static List<String> command(String program, String... arguments) throws IOException {
        Path debians = Path.of("/usr/lib/postgresql");
        var command = new ArrayList<>(AS_OWNER);
        try (Stream<Path> versions = Files.isDirectory(debians) ? Files.list(debians) : Stream.empty()) {
            command.add(versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("postgres")))
                    .max(Comparator.naturalOrder())
                    .map(bin -> bin.resolve(program).toString())
                    .orElse(program));
        }
        command.addAll(List.of(arguments));
        return command;
    }
}
