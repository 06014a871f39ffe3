package io.brooklet.cli;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.network.NettyStartupOptions;
import io.brooklet.broker.node.StartupException;
import io.brooklet.broker.settings.SettingException;
import io.brooklet.cli.logging.ConsoleLogging;
import java.util.List;

/** The entry point, which dispatches to a command. Exit codes: 0 for success, 1 for failure, 2 for bad usage. */
public final class Main {
    static final int OK = 0;
    static final int FAILED = 1;
    static final int BAD_USAGE = 2;

    /** Listed by name, so that starting a broker loads neither the tools nor their libraries. */
    static final List<String> TOOLS = List.of(
            "topics",
            "produce",
            "consume",
            "groups",
            "cluster",
            "schemas",
            "export",
            "reset",
            "snapshot",
            "restore",
            "advance",
            "findings",
            "dump-log",
            "verify",
            "import",
            "rebuild",
            "completion");

    /** The replacements for Kafka's shell scripts. The container image links each script's name to one. */
    static final List<String> SCRIPTS = List.of(
            "kafka-topics",
            "kafka-console-producer",
            "kafka-console-consumer",
            "kafka-consumer-groups",
            "kafka-broker-api-versions",
            "kafka-configs",
            "kafka-acls",
            "kafka-get-offsets",
            "kafka-cluster",
            "kafka-storage",
            "cub");

    static final String USAGE = """
            Usage: brooklet [start] [server.properties] [options]
                   brooklet COMMAND [options]

            Starts a Kafka-compatible broker, on localhost:9092 unless told otherwise.

              --port N                   Listen on this port. 0 takes any free one.
              --brokers N                Appear as N brokers, for tests. The others take free ports.
              --data-dir DIR             Keep the data here (default: ./brooklet-data).
              --ephemeral                Keep the data in a temporary directory that goes at exit.
              --topic NAME[:PARTITIONS]  Create this topic unless it exists. May be repeated.
              --seed DIR                 Load the topics, records and more that this directory defines.
              --override KEY=VALUE       Change a setting. May be repeated.
              --test-controls            Allow reset, snapshot, restore, advance and faults, over HTTP.
              --strict                   Answer as Kafka does, where Brooklet is more lenient.
              --chaos [SEED]             Give clients the faults of a healthy Kafka (default: a random seed).
              --ready-file FILE          Once it serves, write the addresses here as JSON. - prints them.
              --exit-with-parent[=PID]   Stop when the process that started it has gone.
              --container                Read the variables of Kafka's images, and listen on every interface.
              --version                  Print the version and exit.
              --help                     Print this and exit.

            Options override KAFKA_* and BROOKLET_* variables, which override the file.

            Commands, each with its own --help:
              topics      List, create, describe, change, truncate and delete topics.
              produce     Send a file or standard input to a topic.
              consume     Print the records of one or more topics.
              groups      List, describe, reset and delete groups.
              cluster     List, even out, drain and remove a cluster's nodes.
              schemas     List, get, register, check and delete schemas.
              export      Write a broker's contents to a seed folder.
              reset       Return a running broker to how it started.
              snapshot    Save a running broker's contents, under a name or to a file.
              restore     Return a running broker to a snapshot.
              advance     Age a running broker's data, so that retention and timeouts fall due.
              findings    Print the bugs that a running broker has found in its clients.
              dump-log    Print and check a partition's files.
              verify      Check a data directory, and repair it.
              import      Copy a stopped Kafka's directory into a new data directory.
              rebuild     Make a new data directory from the remote tier.
              completion  Print a script for completion in bash and zsh.

            Example:
              brooklet --ephemeral --topic orders:3 --override log.segment.bytes=1048576
            """;

    private Main() {}

    public static void main(String[] args) {
        System.exit(run(List.of(args)));
    }

    static int run(List<String> args) {
        // SLF4J would otherwise open every jar to look for its provider.
        System.setProperty("slf4j.provider", ConsoleLogging.class.getName());
        System.setProperty("slf4j.internal.verbosity", "WARN");
        if (!args.isEmpty() && (TOOLS.contains(args.get(0)) || SCRIPTS.contains(args.get(0)))) {
            return ToolCommands.run(args);
        }
        if (args.contains("--help") || args.contains("-h") || args.equals(List.of("help"))) {
            System.out.print(USAGE);
            return OK;
        }
        if (args.contains("--version")) {
            System.out.println("brooklet " + version());
            return OK;
        }
        try {
            NettyStartupOptions.preload(/* embedded= */ false);
            boolean named = !args.isEmpty() && args.get(0).equals("start");
            return new StartCommand(StartArguments.parse(named ? args.subList(1, args.size()) : args)).run();
        } catch (UsageException e) {
            System.err.println("brooklet: " + e.getMessage());
            return BAD_USAGE;
        } catch (SettingException | StartupException e) {
            System.err.println("brooklet: " + e.getMessage());
            return FAILED;
        }
    }

    static String version() {
        return requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)");
    }
}
