package io.brooklet.cli.training;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.KafkaException;

/** The program that creates the class-data-sharing archives of the broker and the commands, unless they are current or being created. */
public final class ClassCacheTraining {
    private ClassCacheTraining() {}

    /** Takes the entry's folder, the {@code java} program, Brooklet's jar, and then the broker's JVM options. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Path.of(args[0]);
        Path java = Path.of(args[1]);
        Path jar = Path.of(args[2]);
        List<String> options = List.of(args).subList(3, args.length);

        Path cache = Files.createDirectories(folder.resolve("..").normalize());
        try (FileChannel lock = FileChannel.open(cache.resolve("lock"), CREATE, WRITE)) {
            // The system releases it when this process ends, however that comes about.
            if (lock.tryLock() == null) {
                return;
            }
            ClassCacheEntry.pruneAbandoned(cache);
            ClassCacheEntry entry = ClassCacheEntry.of(folder, java, jar);
            if (!entry.isCurrent()) {
                fill(entry, options);
            }
        }
    }

    /** A failure is stamped too, or a JVM that cannot create archives would be retried at every start. */
    private static void fill(ClassCacheEntry entry, List<String> options) throws IOException, InterruptedException {
        Path scratch = entry.begin();
        try {
            for (Path archive : new TrainingBroker(entry.java(), options, entry.jarToTrain(), scratch).record()) {
                entry.keep(archive);
            }
        } catch (IOException | ExecutionException | KafkaException e) {
            entry.explain(e);
        }
        entry.finish();
    }
}
