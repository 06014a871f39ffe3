package io.brooklet.cli;

import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.SettingException;
import io.brooklet.broker.tier.ObjectStores;
import io.brooklet.cli.staging.ImportException;
import io.brooklet.cli.staging.RemoteTierRebuild;
import io.brooklet.cli.text.TerminalText;
import io.brooklet.storage.remote.ObjectStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code brooklet rebuild}: creates a data folder from the topics in tiered storage. */
@Command(
        name = "rebuild",
        description =
                "Makes a new data directory from the topics in the remote tier, which it only reads. It takes the settings as start does.",
        footer = {"", "Example:", "  brooklet rebuild server.properties --data-dir brooklet-data"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RebuildCommand implements Callable<Integer> {

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "server.properties", arity = "0..1", description = "The broker's settings.")
    @Nullable
    Path file;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "A new or empty directory (default: the first of log.dirs).")
    @Nullable
    String dataDir;

    @Option(names = "--override", paramLabel = "KEY=VALUE", description = "Change a setting. May be repeated.")
    List<String> overrides = new ArrayList<>();

    @Option(names = "--container", description = "Read the variables of Kafka's images.")
    boolean inContainer;

    @Option(
            names = "--cluster-id",
            paramLabel = "ID",
            description = "Whose topics to take, if several brokers have used the store.")
    @Nullable
    String clusterId;

    @Option(
            names = "--skip",
            paramLabel = "DIR",
            description = "Leave out the topic in this directory of the store. May be repeated.")
    List<String> skipped = new ArrayList<>();

    @Override
    public Integer call() {
        try {
            BrokerSettings settings = StartArguments.parse(startArguments())
                    .spec(System.getenv(), this::notice)
                    .settings();
            if (!settings.flag(BrokerSetting.REMOTE_ENABLE)) {
                throw new ImportException(
                        "The settings have no remote tier: set remote.log.storage.system.enable=true and brooklet.remote.url.");
            }
            try (ObjectStore store = ObjectStores.open(settings)) {
                var rebuild = new RemoteTierRebuild(
                        store, settings, spec.commandLine().getOut()::println);
                rebuild.run(rebuild.choose(clusterId, skipped));
            }
            return Main.OK;
        } catch (UsageException e) {
            notice(String.valueOf(e.getMessage()));
            return Main.BAD_USAGE;
        } catch (IOException | ImportException | SettingException e) {
            notice(String.valueOf(e.getMessage()));
            return Main.FAILED;
        }
    }

    private List<String> startArguments() {
        var arguments = new ArrayList<String>();
        if (file != null) {
            arguments.add(file.toAbsolutePath().toString());
        }
        if (dataDir != null) {
            arguments.add("--data-dir=" + dataDir);
        }
        if (inContainer) {
            arguments.add("--container");
        }
        overrides.forEach(override -> arguments.add("--override=" + override));
        return arguments;
    }

    private void notice(String sentence) {
        spec.commandLine().getErr().println("brooklet: " + TerminalText.message(sentence));
    }
}
