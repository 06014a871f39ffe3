package io.brooklet.cli;

import java.nio.file.Path;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** {@code brooklet completion}: prints a bash or zsh completion script for every command and option. */
@Command(
        name = "completion",
        description = "Prints a script with which bash or zsh completes brooklet's commands and options.",
        footer = {
            "%nExamples:",
            "  source <(brooklet completion)",
            "  brooklet completion > ~/.local/share/bash-completion/completions/brooklet"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CompletionCommand implements Runnable {
    private static final Pattern START_OPTION = Pattern.compile("(?m)^ {2}(--[a-z-]+)( [A-Z]+)?");

    @Spec
    CommandSpec spec;

    @Override
    public void run() {
        CommandLine root = spec.root().commandLine();
        root.addSubcommand("start", addStartOptions(CommandSpec.create()));
        addStartOptions(spec.root());
        spec.commandLine().getOut().print(AutoComplete.bash("brooklet", root));
    }

    /** {@code start} is no picocli command, so its options are taken from its help. */
    private static CommandSpec addStartOptions(CommandSpec command) {
        START_OPTION.matcher(Main.USAGE).results().forEach(option -> {
            Class<?> type = boolean.class;
            if (option.group(2) != null) {
                type = option.group(2).matches(" (DIR|FILE)") ? Path.class : String.class;
            }
            command.addOption(OptionSpec.builder(option.group(1))
                    .paramLabel(option.group(1).substring(2))
                    .type(type)
                    .build());
        });
        return command;
    }
}
