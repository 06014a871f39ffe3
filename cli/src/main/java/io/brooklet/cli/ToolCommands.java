package io.brooklet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.cli.client.ClientPreloader;
import io.brooklet.cli.client.command.AdvanceCommand;
import io.brooklet.cli.client.command.ClusterCommand;
import io.brooklet.cli.client.command.ConsumeCommand;
import io.brooklet.cli.client.command.ExportCommand;
import io.brooklet.cli.client.command.FindingsCommand;
import io.brooklet.cli.client.command.GroupsCommand;
import io.brooklet.cli.client.command.ProduceCommand;
import io.brooklet.cli.client.command.ResetCommand;
import io.brooklet.cli.client.command.RestoreCommand;
import io.brooklet.cli.client.command.SchemasCommand;
import io.brooklet.cli.client.command.SnapshotCommand;
import io.brooklet.cli.client.command.TopicsCommand;
import io.brooklet.cli.client.script.AclsScript;
import io.brooklet.cli.client.script.ApiVersionsScript;
import io.brooklet.cli.client.script.ClusterScript;
import io.brooklet.cli.client.script.ConfigsScript;
import io.brooklet.cli.client.script.ConsumerScript;
import io.brooklet.cli.client.script.CubScript;
import io.brooklet.cli.client.script.GetOffsetsScript;
import io.brooklet.cli.client.script.GroupsScript;
import io.brooklet.cli.client.script.ProducerScript;
import io.brooklet.cli.client.script.TopicsScript;
import io.brooklet.cli.container.StorageScript;
import io.brooklet.cli.dump.DumpLogCommand;
import io.brooklet.cli.kraft.ImportCommand;
import io.brooklet.cli.text.StandardStreams;
import io.brooklet.cli.text.TerminalText;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Runs every command but {@code start} with picocli. List a new one here, and in {@link Main}'s names and usage. */
final class ToolCommands {
    private static final int HELP_WIDTH = 100;
    private static final int HELP_OPTIONS_WIDTH = 32;

    /** The JVM's replacement for an argument's undecodable byte. Accepting it would store the wrong key. */
    private static final char UNDECODED = '\ufffd';

    private static final List<String> KAFKA_CLIENTS =
            List.of("topics", "produce", "consume", "groups", "cluster", "export");

    private ToolCommands() {}

    static int run(List<String> args) {
        if (KAFKA_CLIENTS.contains(args.get(0)) || Main.SCRIPTS.contains(args.get(0))) {
            ClientPreloader.start();
        }
        // picocli would load the types of these converters, which no option has.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.(?!Duration).*");
        return run(args, StandardStreams.standard());
    }

    static int run(List<String> args, StandardStreams streams) {
        var out = new PrintWriter(streams.out(), false, UTF_8);
        var err = new PrintWriter(streams.err(), true, UTF_8);
        if (args.stream().anyMatch(arg -> arg.indexOf(UNDECODED) >= 0)) {
            err.println("brooklet: An argument is not text in the locale's encoding: set LC_ALL=C.UTF-8,"
                    + " or give a binary key or header with produce --input json.");
            return Main.BAD_USAGE;
        }
        // Reading a command's annotations takes time, and only completion needs those of the others.
        List<String> names = args.get(0).equals("completion") ? Main.TOOLS : args.subList(0, 1);
        var root = new CommandLine(CommandSpec.create().name("brooklet"));
        names.forEach(name -> root.addSubcommand(command(name, streams)));
        root.getSubcommands().values().forEach(ToolCommands::addHelpOption);
        shortenHelp(root);
        try {
            return root.setExpandAtFiles(false)
                    .setUsageHelpWidth(HELP_WIDTH)
                    .setUsageHelpLongOptionsMaxWidth(HELP_OPTIONS_WIDTH)
                    .setOut(out)
                    .setErr(err)
                    .setParameterExceptionHandler((mistake, unused) -> explain(mistake, err))
                    .setExecutionExceptionHandler((bug, command, parsed) -> report(bug, err))
                    .execute(args.toArray(String[]::new));
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static Object command(String name, StandardStreams streams) {
        return switch (name) {
            case "topics" -> new TopicsCommand(streams);
            case "produce" -> new ProduceCommand(streams);
            case "consume" -> new ConsumeCommand(streams);
            case "groups" -> new GroupsCommand(streams);
            case "cluster" -> new ClusterCommand(streams);
            case "schemas" -> new SchemasCommand(streams);
            case "export" -> new ExportCommand(streams);
            case "reset" -> new ResetCommand(streams);
            case "snapshot" -> new SnapshotCommand(streams);
            case "restore" -> new RestoreCommand(streams);
            case "advance" -> new AdvanceCommand(streams);
            case "findings" -> new FindingsCommand(streams);
            case "dump-log" -> new DumpLogCommand();
            case "verify" -> new VerifyCommand();
            case "import" -> new ImportCommand();
            case "rebuild" -> new RebuildCommand();
            case "completion" -> new CompletionCommand();
            case "kafka-topics" -> new TopicsScript(streams);
            case "kafka-console-producer" -> new ProducerScript(streams);
            case "kafka-console-consumer" -> new ConsumerScript(streams);
            case "kafka-consumer-groups" -> new GroupsScript(streams);
            case "kafka-broker-api-versions" -> new ApiVersionsScript(streams);
            case "kafka-configs" -> new ConfigsScript(streams);
            case "kafka-acls" -> new AclsScript(streams);
            case "kafka-get-offsets" -> new GetOffsetsScript(streams);
            case "kafka-cluster" -> new ClusterScript(streams);
            case "kafka-storage" -> new StorageScript(ToolCommands::containerSettings);
            case "cub" -> new CubScript(streams);
            default -> throw new IllegalArgumentException(name + " is not a command");
        };
    }

    /** The settings that the image's entry point would start with. It is left to that to warn of them. */
    private static BrokerSettings containerSettings(Optional<Path> file) {
        List<String> args = Stream.concat(
                        Stream.of("--container"),
                        file.stream().map(path -> path.toAbsolutePath().toString()))
                .toList();
        return StartArguments.parse(args).spec(System.getenv(), warning -> {}).settings();
    }

    private static void addHelpOption(CommandLine command) {
        if (command.getCommandSpec().findOption("--help") == null) {
            command.getCommandSpec()
                    .addOption(OptionSpec.builder("-h", "--help")
                            .usageHelp(true)
                            .description("Print this and exit.")
                            .build());
        }
    }

    private static void shortenHelp(CommandLine command) {
        command.getCommandSpec().usageMessage().abbreviateSynopsis(true).sortOptions(false);
        command.getSubcommands().values().forEach(ToolCommands::shortenHelp);
    }

    /** The trace is escaped, since an exception's message may quote what a broker sent. */
    private static int report(Exception bug, PrintWriter err) {
        var trace = new StringWriter();
        bug.printStackTrace(new PrintWriter(trace));
        err.println("brooklet: The command failed unexpectedly. This is a bug in Brooklet: please report it.");
        trace.toString().lines().forEach(line -> err.println(TerminalText.message(line.replace("\t", "    "))));
        return Main.FAILED;
    }

    private static int explain(ParameterException mistake, PrintWriter err) {
        String what = String.valueOf(mistake.getMessage())
                .replaceFirst("^Unmatched (arguments?) (at|from) index \\d+", "Unexpected $1")
                .replaceFirst("\\.$", "");
        err.println("brooklet: " + TerminalText.message(what) + ". See "
                + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help.");
        return mistake.getCommandLine().getCommandSpec().exitCodeOnInvalidInput();
    }
}
