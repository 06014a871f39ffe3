package io.brooklet.cli;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.GivenSetting;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.broker.settings.SettingsFile;
import io.brooklet.broker.settings.Spelling;
import io.brooklet.broker.settings.StandaloneCheck;
import io.brooklet.broker.settings.ValueType;
import io.brooklet.cli.container.ContainerSettings;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.metadata.TopicNames;
import io.brooklet.harness.seed.SeedSettings;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Printable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The parsed command line of {@code brooklet start}. */
final class StartArguments {
    private static final List<String> OPTIONS = List.of(
            "--port",
            "--brokers",
            "--data-dir",
            "--ephemeral",
            "--topic",
            "--seed",
            "--override",
            "--test-controls",
            "--strict",
            "--chaos",
            "--ready-file",
            "--exit-with-parent",
            "--container");
    private static final Map<String, BrokerSetting> SWITCHES = Map.of(
            "--ephemeral",
            BrokerSetting.EPHEMERAL,
            "--test-controls",
            BrokerSetting.TEST_CONTROLS,
            "--strict",
            BrokerSetting.STRICT);
    private static final int MAX_PORT = 65_535;
    private static final int RANDOM_SEEDS = 1_000_000;

    private final List<GivenSetting> settings = new ArrayList<>();
    private final Map<String, BrokerSpec.TopicSpec> topics = new LinkedHashMap<>();
    private @Nullable Path file;
    private OptionalInt port = OptionalInt.empty();
    private boolean hasDataDir;
    private boolean ephemeral;
    private @Nullable ParentWatch parentWatch;
    private boolean inContainer;
    private boolean mayExpectOtherBrokers;
    private @Nullable ReadyFile readyFile;
    private boolean printsReadyLine;

    static StartArguments parse(List<String> args) {
        var parsed = new StartArguments();
        Deque<String> rest = new ArrayDeque<>(args);
        while (!rest.isEmpty()) {
            String word = rest.remove();
            if (word.equals("--chaos")) {
                parsed.chaos(optionalSeed(rest));
            } else if (word.startsWith("-")) {
                parsed.option(word, rest);
            } else {
                parsed.file(word);
            }
        }
        if (parsed.hasDataDir && parsed.ephemeral) {
            throw new UsageException("--data-dir keeps the data and --ephemeral does not: give only one of them.");
        }
        return parsed;
    }

    /** Merges the settings. Options override environment variables, which override the properties file. */
    BrokerSpec spec(Map<String, String> environment, Consumer<String> warnings) {
        var container = inContainer
                ? new ContainerSettings(environment, System.getProperty("java.security.auth.login.config"))
                : null;
        List<GivenSetting> fromFile = file == null ? List.of() : SettingsFile.read(file);
        // A fixture reads the ready line and shows nobody the log, so there a warning would be lost.
        var builder = new SettingsBuilder().forgivingSlips(!printsReadyLine);
        if (container != null) {
            builder.add(container.settings(fromFile, settings, warnings));
            container.topics().forEach(topic -> topics.putIfAbsent(topic.name(), topic));
        } else {
            builder.add(fromFile).add(GivenSetting.fromEnvironment(environment)).add(settings);
        }
        String seed = builder.given(BrokerSetting.SEED.key());
        if (seed != null) {
            SeedSettings.addTo(builder, seed);
        }
        BrokerSettings built = builder.build(warnings);
        if (printsReadyLine
                && ephemeral
                && (built.isGiven(BrokerSetting.LOG_DIRS) || built.isGiven(BrokerSetting.LOG_DIR))) {
            throw new UsageException("This broker's data is temporary, so log.dirs and log.dir cannot be set:"
                    + " leave them out, and keep data with a seed or a snapshot file.");
        }
        if (!built.isCluster() && built.brokerCount() == 1) {
            boolean namesZooKeeper = !requireNonNullElse(built.given(StandaloneCheck.ZOOKEEPER), "")
                            .isEmpty()
                    || (container != null && container.namesZooKeeper());
            var standalone = new StandaloneCheck(built, namesZooKeeper);
            standalone.check();
            mayExpectOtherBrokers = standalone.isInDoubt();
        }
        var listeners = new ArrayList<>(Listener.allOf(built));
        if (port.isPresent()) {
            listeners.set(0, listeners.get(0).onPort(port.getAsInt()));
        }
        return new BrokerSpec(built, listeners, port.isPresent(), List.copyOf(topics.values()), /* embedded= */ false);
    }

    /** Whether {@link #spec} is for a standalone broker whose settings look like those of a cluster's node. */
    boolean mayExpectOtherBrokers() {
        return mayExpectOtherBrokers;
    }

    boolean isInContainer() {
        return inContainer;
    }

    @Nullable
    ParentWatch parentWatch() {
        return parentWatch;
    }

    /** Whether the addresses go to standard output, in place of the banner. */
    boolean printsReadyLine() {
        return printsReadyLine;
    }

    @Nullable
    ReadyFile readyFile() {
        return readyFile;
    }

    private void file(String word) {
        boolean looksLikeFile = word.contains(".") || word.contains("/") || Files.isRegularFile(Path.of(word));
        if (file != null || !looksLikeFile) {
            throw new UsageException(
                    Printable.of(word) + " is neither a command nor the settings file: see brooklet --help.");
        }
        file = Path.of(word);
    }

    private void option(String word, Deque<String> rest) {

        BrokerSetting turnedOn = SWITCHES.get(word);
        if (turnedOn != null) {
            ephemeral |= turnedOn == BrokerSetting.EPHEMERAL;
            settings.add(new GivenSetting(turnedOn.key(), "true", word));
            return;
        }
        if (word.equals("--container")) {
            inContainer = true;
            return;
        }
        if (word.equals("--exit-with-parent")) {
            parentWatch = ParentWatch.ofParent();
            return;
        }
        int equals = word.indexOf('=');
        String option = equals < 0 ? word : word.substring(0, equals);
        boolean takesNoValue = SWITCHES.containsKey(option) || option.equals("--container");
        if (!OPTIONS.contains(option) || takesNoValue) {
            String meant = Spelling.nearest(option, OPTIONS);
            throw new UsageException("There is no option " + Printable.of(takesNoValue ? word : option)
                    + (meant == null ? ": see brooklet --help." : ": did you mean " + meant + "?"));
        }
        String value = equals < 0 ? rest.poll() : word.substring(equals + 1);
        if (value == null || value.isEmpty() || value.startsWith("--")) {
            throw new UsageException(option + " needs a value: see brooklet --help.");
        }
        switch (option) {
            case "--port" -> port = OptionalInt.of(number(value, 0, MAX_PORT, "--port"));
            case "--brokers" -> settings.add(new GivenSetting(BrokerSetting.BROKERS.key(), value, option));
            case "--seed" -> settings.add(new GivenSetting(BrokerSetting.SEED.key(), value, option));
            case "--chaos" -> chaos(value);
            case "--data-dir" -> dataDir(value);
            case "--ready-file" -> {
                printsReadyLine = value.equals("-");
                readyFile =
                        printsReadyLine ? null : new ReadyFile(Path.of(value).toAbsolutePath());
            }
            case "--exit-with-parent" ->
                parentWatch = new ParentWatch(number(value, 1, Integer.MAX_VALUE, "The pid of --exit-with-parent"));
            case "--topic" -> topic(value);
            default -> override(value);
        }
    }

    /** Only a number is taken as the seed, since the settings file may follow. */
    private static String optionalSeed(Deque<String> rest) {
        return requireNonNullElse(rest.peek(), "").matches("-?[0-9]+")
                ? rest.remove()
                : Integer.toString(ThreadLocalRandom.current().nextInt(RANDOM_SEEDS));
    }

    private void chaos(String seed) {
        settings.add(new GivenSetting(BrokerSetting.CHAOS_SEED.key(), seed, "--chaos"));
    }

    private void dataDir(String folder) {
        if (folder.contains(",")) {
            throw new UsageException(
                    "--data-dir takes one directory, with no comma in its path: use --override log.dirs=A,B for several.");
        }
        hasDataDir = true;
        settings.add(new GivenSetting(BrokerSetting.LOG_DIRS.key(), folder, "--data-dir"));
        settings.add(new GivenSetting(BrokerSetting.EPHEMERAL.key(), "false", "--data-dir"));
    }

    private void topic(String value) {
        int colon = value.indexOf(':');
        String name = colon < 0 ? value : value.substring(0, colon);
        Failure badName = TopicNames.validate(name);
        if (badName != null) {
            throw new UsageException(badName.message());
        }
        int partitionCount = colon < 0
                ? BrokerSpec.DEFAULT_PARTITIONS
                : number(
                        value.substring(colon + 1),
                        1,
                        MetadataStateMachine.MAX_NEW_PARTITIONS,
                        "The partitions of --topic " + name);
        topics.put(name, new BrokerSpec.TopicSpec(name, partitionCount, Map.of()));
    }

    private void override(String value) {
        int equals = value.indexOf('=');
        if (equals <= 0) {
            throw new UsageException("--override needs a setting's name and its value: write KEY=VALUE.");
        }
        settings.add(new GivenSetting(value.substring(0, equals).strip(), value.substring(equals + 1), "--override"));
    }

    private static int number(String text, int min, int max, String what) {
        ValueType type = ValueType.intBetween(min, max);
        String number = type.normalize(text);
        if (number == null) {
            throw new UsageException(what + " must be " + type.allowed() + ", not " + Printable.of(text) + ".");
        }
        return Integer.parseInt(number);
    }
}
