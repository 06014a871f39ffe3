package io.brooklet.compat.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.brooklet.compat.harness.Checkout;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What is left of a failed run, which its seed alone would not bring back. */
final class FailureArtifacts {
    private static final int EXAMPLES = 3;

    private FailureArtifacts() {}

    /** The first few anomalies of each kind. */
    static String examples(List<Anomaly> anomalies) {
        return anomalies.stream().collect(groupingBy(Anomaly::kind)).values().stream()
                .flatMap(ofOneKind -> ofOneKind.stream().limit(EXAMPLES))
                .map(Anomaly::toString)
                .collect(joining("\n"));
    }

    /** Writes the anomalies, the history and a stopped broker's files to a new folder, and returns it. */
    static Path keep(List<Anomaly> anomalies, History history, Path dataFolder) throws IOException {
        Path folder = keepFiles(dataFolder);
        try (var out = new PrintWriter(Files.newBufferedWriter(folder.resolve("history.txt")))) {
            Stream.of(anomalies, history.transactions(), history.passes(), history.logs())
                    .flatMap(List::stream)
                    .forEach(out::println);
            out.println(history.groupOffsets());
        }
        return folder;
    }

    /** Only the files, for a run that broke off and so has no history. */
    static Path keepFiles(Path dataFolder) throws IOException {
        Path folder = Files.createTempDirectory(Checkout.root().resolve("compat-tests/target"), "history-");
        try (Stream<Path> files = Files.walk(dataFolder)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve("data").resolve(dataFolder.relativize(file)));
            }
        }
        return folder;
    }
}
