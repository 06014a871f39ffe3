package io.brooklet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HelpTest {
    private static final List<String> SUBCOMMANDS = List.of(
            "topics list",
            "topics create",
            "topics describe",
            "topics alter",
            "topics truncate",
            "topics delete",
            "groups list",
            "groups describe",
            "groups reset",
            "groups delete",
            "cluster list",
            "cluster rebalance",
            "cluster drain",
            "cluster remove",
            "cluster cordon",
            "cluster uncordon",
            "schemas list",
            "schemas get",
            "schemas register",
            "schemas check",
            "schemas delete");

    @Test
    void everyCommandIsInTheUsageAndHasAnExample() {
        assertThat(Main.TOOLS)
                .isNotEmpty()
                .allSatisfy(name -> assertThat(Main.USAGE).contains("\n  " + name + " "));
        assertThat(Stream.concat(Main.TOOLS.stream(), SUBCOMMANDS.stream()))
                .allSatisfy(
                        name -> assertThat(Run.of((name + " --help").split(" ")).ok())
                                .containsPattern("(?s)\nExamples?:.*brooklet " + name));
    }

    @Test
    void completionKnowsTheCommandsAndTheOptionsOfStart() {
        assertThat(Run.of("completion").ok())
                .contains(
                        "complete -F _complete_brooklet",
                        "_groups_reset",
                        "--shift-by",
                        "--print-data-log",
                        "--ephemeral");
    }
}
