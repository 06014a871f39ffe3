package io.brooklet.compat.harness;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A class data sharing archive for Apache Kafka and its tools, which halves the processor time of each start. It lies beside the
 * resolved class path, and is removed when that is resolved again. A JVM ignores an archive that does not fit.
 */
final class KafkaClassArchive {
    private KafkaClassArchive() {}

    /** The first call after a build takes a few seconds. */
    static synchronized void makeIfMissing() throws IOException, InterruptedException {
        Path archive = ClassPath.KAFKA.classArchive();
        // Another test JVM may be making it. Closing the channel releases the lock.
        try (FileChannel lock = FileChannel.open(archive.resolveSibling("classes.lock"), CREATE, WRITE)) {
            lock.lock();
            if (!Files.exists(archive)) {
                make(archive);
            }
        }
    }

    private static void make(Path archive) throws IOException, InterruptedException {
        try (TempFolder folder = new TempFolder()) {
            Path brokerClasses = folder.path().resolve("broker");
            Path toolClasses = folder.path().resolve("tool");
            var launcher = new KafkaLauncher(ClassPath.KAFKA, listingClassesIn(brokerClasses));
            try (BrokerProcess broker = BrokerProcess.prepare(launcher, FreePorts.next(), Map.of())) {
                broker.start();
                run(
                        listingClassesIn(toolClasses),
                        "org.apache.kafka.tools.TopicCommand",
                        List.of("--bootstrap-server", broker.address(), "--create", "--topic", "training"));
                broker.stop();
            }

            Set<String> classes = new LinkedHashSet<>();
            for (Path list : List.of(brokerClasses, toolClasses)) {
                // Each list numbers its classes, and the numbers of two would collide.
                Files.readAllLines(list).forEach(line -> classes.add(line.replaceFirst(" id: \\d+$", "")));
            }
            Path allClasses = Files.write(folder.path().resolve("all"), classes);
            Path unfinished = archive.resolveSibling("classes.tmp");
            run(
                    List.of(
                            "-Xshare:dump",
                            "-XX:SharedClassListFile=" + allClasses,
                            "-XX:SharedArchiveFile=" + unfinished),
                    "kafka.Kafka",
                    List.of());
            Files.move(unfinished, archive, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static List<String> listingClassesIn(Path list) {
        var options = new ArrayList<>(ClassPath.KAFKA.quickStartOptions());
        options.add("-XX:DumpLoadedClassList=" + list);
        return options;
    }

    private static void run(List<String> jvmOptions, String mainClass, List<String> arguments)
            throws IOException, InterruptedException {
        ToolRun.of(ClassPath.KAFKA.command(jvmOptions, mainClass, arguments)).outputOrThrow();
    }
}
