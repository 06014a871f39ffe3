package io.brooklet.cli.kraft;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.settings.SettingException;
import io.brooklet.cli.staging.ImportException;
import io.brooklet.cli.text.TerminalText;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code brooklet import}: copies a stopped single-node Kafka's data into a new data folder. */
@Command(
        name = "import",
        description =
                "Copies a stopped single-node Kafka's KRaft directory into a new data directory, and leaves Kafka's as it is.",
        footer = {"", "Example:", "  brooklet import /var/lib/kafka/data --data-dir brooklet-data"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ImportCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "KAFKA_DIR",
            arity = "1..*",
            description = "Each directory of Kafka's log.dirs, and its metadata.log.dir if that is another.")
    List<Path> sources;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "A new or empty directory (default: brooklet-data).")
    Path target = Path.of("brooklet-data");

    @Override
    public Integer call() {
        try (var source = new KafkaFolders(sources)) {
            requireApart();
            KafkaImport.Summary summary = new KafkaImport(source, this::notice).into(target.toAbsolutePath());
            spec.commandLine()
                    .getOut()
                    .printf(
                            Locale.ROOT,
                            "Imported into %s. Topics: %d. Partitions: %d. Size: %.1f MB.%n"
                                    + "Kafka's server.properties was not read. Give Brooklet the same one, or its default retention of 7 days applies:%n"
                                    + "  brooklet server.properties --data-dir %s%n",
                            target,
                            summary.topics(),
                            summary.partitions(),
                            summary.sizeBytes() / 1e6,
                            target);
            return ExitCode.OK;
        } catch (ImportException | SettingException e) {
            notice(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            String reason = e instanceof AccessDeniedException
                    ? "no permission for " + e.getMessage()
                    : String.valueOf(e.getMessage());
            notice("The import failed (" + reason + "): fix that, and run it again. Kafka's directory is unchanged.");
        }
        return ExitCode.SOFTWARE;
    }

    private void requireApart() throws IOException {
        Path existing = target.toAbsolutePath().normalize();
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        for (Path source : sources) {
            if (existing.toRealPath().startsWith(source.toRealPath())) {
                throw new ImportException(target
                        + " is within Kafka's directory, which must stay as it is: choose another with --data-dir.");
            }
        }
    }

    private void notice(String sentence) {
        spec.commandLine().getErr().println("brooklet: " + TerminalText.message(sentence));
    }
}
