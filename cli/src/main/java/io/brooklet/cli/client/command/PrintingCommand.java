package io.brooklet.cli.client.command;

import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.text.Fields;
import io.brooklet.cli.text.Output;
import io.brooklet.cli.text.StandardStreams;
import io.brooklet.registry.client.RemoteRegistryException;
import io.brooklet.registry.schema.RegistryException;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.kafka.common.KafkaException;
import picocli.CommandLine.Command;

/** The base class of the client commands: printing as text or as JSON, and the exit code for a failure. */
@Command(
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Success.",
            "1:The server refused, or the input or output is at fault.",
            "2:The command line or the client's settings make no sense.",
            "3:No broker or schema registry can be reached.",
            "4:The login failed, or ACLs forbid it.",
            "5:There is no such topic, partition, group, node, subject or snapshot."
        })
abstract class PrintingCommand implements Callable<Integer> {
    final StandardStreams streams;
    final Output output;

    PrintingCommand(StandardStreams streams) {
        this.streams = streams;
        output = new Output(streams);
    }

    abstract boolean printsJson();

    /** Does the work, and returns the exit code. */
    final int attempt(Runnable work) {
        try {
            work.run();
            output.flush();
            return 0;
        } catch (ClientFailure | KafkaException | RemoteRegistryException | RegistryException e) {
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

    final void printRows(List<Fields> rows) {
        if (printsJson()) {
            rows.forEach(output::json);
        } else {
            output.table(rows);
        }
    }

    /** Prints the sentence, or with {@code --json} the fields. */
    final void printOutcome(String sentence, Fields fields) {
        if (printsJson()) {
            output.json(fields);
        } else {
            output.line(sentence);
        }
    }

    /** Printed only to a terminal, and not with {@code --json}. */
    final void hint(String sentence) {
        if (output.isTerminal() && !printsJson()) {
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
