package io.brooklet.cli.client.command;

import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.client.ClusterConnection;
import io.brooklet.cli.text.Fields;
import io.brooklet.cli.text.Output;
import io.brooklet.cli.text.StandardStreams;
import io.brooklet.wire.Printable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.common.KafkaException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The base class of the client commands: common options, output, and the message and exit code for a failure. */
@Command(
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Success.",
            "1:The broker refused, or the input or output is at fault.",
            "2:The command line or the client's settings make no sense.",
            "3:No broker can be reached.",
            "4:The login failed, or ACLs forbid it.",
            "5:There is no such topic, partition or group."
        })
abstract class ClientCommand implements Callable<Integer> {
    @Mixin
    ClientOptions options = new ClientOptions();

    final StandardStreams streams;
    final Output output;

    ClientCommand(StandardStreams streams) {
        this.streams = streams;
        output = new Output(streams);
    }

    /** Does the work, and returns the exit code. */
    final int attempt(Runnable work) {
        try {
            work.run();
            output.flush();
            return 0;
        } catch (ClientFailure | KafkaException e) {
            ClientFailure failure = ClientFailure.of(e);
            output.notice(String.valueOf(failure.getMessage()));
            return exitCodeOf(failure.kind());
        } catch (Output.WriteException e) {
            if (e.pipeClosed()) {
                return 0;
            }
            output.notice("The output cannot be written (" + e.getMessage() + "): send it somewhere else.");
            return 1;
        }
    }

    /** Like {@link #attempt}, for a command that has no arguments to check before it connects. */
    final int connected(Consumer<ClusterConnection> work) {
        return attempt(() -> {
            try (ClusterConnection connection = connect()) {
                work.accept(connection);
            }
        });
    }

    final ClusterConnection connect() {
        return options.connect(output);
    }

    final void printRows(List<Fields> rows) {
        if (options.json) {
            rows.forEach(output::json);
        } else {
            output.table(rows);
        }
    }

    /** Prints the sentence, or with {@code --json} the fields. */
    final void printOutcome(String sentence, Fields fields) {
        if (options.json) {
            output.json(fields);
        } else {
            output.line(sentence);
        }
    }

    /** Deletes everything before printing, so that a closed pipe cannot stop the work half way. */
    final void deleteEach(String noun, List<String> names, Predicate<String> deletion) {
        var outcomes = new LinkedHashMap<String, Boolean>();
        try {
            names.forEach(name -> outcomes.computeIfAbsent(name, deletion::test));
        } catch (ClientFailure | KafkaException e) {
            ClientFailure failure = ClientFailure.of(e);
            String done = outcomes.isEmpty() ? "" : " Gone before that: " + String.join(", ", outcomes.keySet()) + ".";
            throw new ClientFailure(failure.kind(), failure.getMessage() + done);
        }
        outcomes.forEach((name, deleted) -> printOutcome(
                (deleted ? "Deleted the " : "There is no ") + noun + " " + Printable.of(name) + ".",
                new Fields().with(noun, name).with("deleted", deleted)));
    }

    /** Printed only to a terminal, and not with {@code --json}. */
    final void hint(String sentence) {
        if (output.isTerminal() && !options.json) {
            output.notice(sentence);
        }
    }

    static void require(boolean condition, String advice) {
        if (!condition) {
            throw ClientFailure.badUsage(advice);
        }
    }

    private static int exitCodeOf(ClientFailure.Kind kind) {
        return switch (kind) {
            case FAILED -> 1;
            case BAD_USAGE -> 2;
            case UNREACHABLE -> 3;
            case DENIED -> 4;
            case NOT_FOUND -> 5;
        };
    }
}
