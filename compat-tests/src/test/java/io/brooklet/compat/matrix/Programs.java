package io.brooklet.compat.matrix;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.harness.RunningProgram;
import java.time.Duration;
import java.util.List;

/** Runs installers and drivers. Their output stays in {@code target/program-output}. */
public final class Programs {
    private Programs() {}

    /** The output of a program, which must end well within the limit. */
    public static String run(String name, List<String> command, Duration limit) throws Exception {
        try (var program = RunningProgram.start(name.replaceAll("[^\\w.]+", "-"), command)) {
            eventually()
                    .alias("the end of " + name)
                    .atMost(limit)
                    .pollInterval(Duration.ofMillis(50))
                    .until(() -> !program.isAlive());
            assertThat(program.stop())
                    .as("the exit code of %s, which wrote:%n%s", name, program.output())
                    .isZero();
            return program.output();
        }
    }
}
