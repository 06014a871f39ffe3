package io.brooklet.cli.client.command;

import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.text.Fields;
import io.brooklet.cli.text.StandardStreams;
import java.util.List;
import java.util.StringJoiner;
import picocli.CommandLine.Command;

/** {@code brooklet findings}: prints the bugs that a running broker has found in its clients. */
@Command(
        name = "findings",
        description = {
            "Prints the bugs that a running broker has found in its clients, and exits with 1 if there are any."
                    + " Suspicions are printed too, and do not count.",
            "The broker must have been started with --chaos or --test-controls."
        },
        footer = {"%nExamples:", "  brooklet findings", "  brooklet findings --json"})
public final class FindingsCommand extends ControlCommand {
    public FindingsCommand(StandardStreams streams) {
        super(streams);
    }

    @Override
    void run() {
        Fields response = get("findings");
        List<Fields> findings = listOf(response, "findings");
        if (json) {
            output.json(response);
        } else {
            output.line(findings.isEmpty() ? "No findings." : "Findings");
            findings.forEach(this::print);
            List<Fields> suspicions = listOf(response, "suspicions");
            if (!suspicions.isEmpty()) {
                output.line("");
                output.line("Suspicions, which the requests do not prove");
                suspicions.forEach(this::print);
            }
        }
        if (!findings.isEmpty()) {
            output.flush();
            throw new ClientFailure(
                    ClientFailure.Kind.FAILED,
                    "The broker has " + findings.size() + (findings.size() == 1 ? " finding." : " findings."));
        }
    }

    @Override
    String startOptions() {
        return "--chaos or --test-controls";
    }

    private void print(Fields finding) {
        var place = new StringJoiner(", ", "  " + finding.values().get("kind") + ": ", "");
        for (String name : List.of("clientId", "group", "topic", "partition", "offsets", "count")) {
            Object value = finding.values().get(name);
            if (value != null && !value.equals(List.of())) {
                place.add(name.replace("Id", "") + " " + (value instanceof String ? "'" + value + "'" : value));
            }
        }
        output.line(place.toString());
        output.line("    Evidence: " + finding.values().get("evidence"));
        output.line("    Fix: " + finding.values().get("fix"));
    }

    private static List<Fields> listOf(Fields response, String name) {
        if (response.values().get(name) instanceof List<?> items
                && items.stream().allMatch(Fields.class::isInstance)) {
            return items.stream().map(Fields.class::cast).toList();
        }
        throw new ClientFailure(
                ClientFailure.Kind.UNREACHABLE,
                "The response is not Brooklet's: give its console's address with --url.");
    }
}
