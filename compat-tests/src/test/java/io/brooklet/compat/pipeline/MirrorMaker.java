package io.brooklet.compat.pipeline;

import io.brooklet.compat.harness.ClassPath;
import io.brooklet.compat.harness.RunningProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;

/** MirrorMaker 2 in its dedicated mode, which opens no port. */
public final class MirrorMaker implements AutoCloseable {
    private final RunningProgram program;

    public MirrorMaker(Path folder, Map<String, String> settings) throws IOException {
        Path file = Application.writeSettings(folder.resolve("mm2.properties"), settings);
        program = RunningProgram.start(
                "mirror-maker",
                new ClassPath("mirror-maker")
                        .command(
                                Application.JVM_OPTIONS,
                                "org.apache.kafka.connect.mirror.MirrorMaker",
                                List.of(file.toString())));
    }

    public void await(ThrowingRunnable assertion) {
        Application.await(program, assertion);
    }

    @Override
    public void close() {
        program.close();
    }
}
