package io.brooklet.cli.training;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassCacheEntryTest {
    @TempDir
    Path root;

    @BeforeEach
    void install() throws IOException {
        Files.createDirectory(root.resolve("lib"));
        for (String file : new String[] {"java", "lib/cli.jar", "lib/library.jar"}) {
            Files.createFile(root.resolve(file));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"java", "lib/cli.jar", "lib/library.jar", "cache/entry/broker.jsa", "cache/entry/commands.jsa"})
    void anEntryIsStaleOnceAFileIsReplacedEvenByAnOlderOne(String input) throws IOException {
        fill(entry());
        assertThat(entry().isCurrent()).isTrue();

        Files.setLastModifiedTime(root.resolve(input), FileTime.fromMillis(1_000_000));

        assertThat(entry().isCurrent()).isFalse();
    }

    @Test
    void anEntryIsStaleOnceItsArchiveIsDeleted() throws IOException {
        fill(entry());

        Files.delete(entry().folder().resolve("broker.jsa"));

        assertThat(entry().isCurrent()).isFalse();
    }

    @Test
    void aBuildInTheMiddleOfATrainingLeavesTheEntryStale() throws IOException {
        ClassCacheEntry entry = entry();
        Files.setLastModifiedTime(entry.jar(), FileTime.fromMillis(1_000_000));
        fill(entry);

        assertThat(entry().isCurrent()).isFalse();
    }

    @Test
    void aKilledTrainingIsRepeatedAndItsFilesAreRemoved() throws IOException {
        fill(entry());
        Path torn = Files.writeString(entry().begin().resolve("draft"), "to");
        assertThat(entry().isCurrent()).isFalse();

        fill(entry());

        assertThat(torn).doesNotExist();
        assertThat(entry().folder().resolve("broker.jsa")).hasContent("classes");
    }

    @Test
    void aTrainingThatFailsLeavesNoArchiveAndIsNotRepeated() throws Exception {
        ClassCacheEntry entry = entry();
        String[] args = {
            entry.folder().toString(), entry.java().toString(), entry.jar().toString()
        };

        ClassCacheTraining.main(args);
        Path failure = entry.folder().resolve("failure.txt");
        assertThat(failure).content().contains(entry.java().toString());
        Files.delete(failure);
        ClassCacheTraining.main(args);

        assertThat(failure).doesNotExist();
        assertThat(entry.isCurrent()).isTrue();
        assertThat(entry.folder().resolve("broker.jsa")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"java", "lib/cli.jar"})
    void onlyAnEntryWhoseJavaOrInstallationHasGoneIsPruned(String owner) throws IOException {
        ClassCacheEntry entry = entry();
        fill(entry);
        Path stranger = Files.createDirectory(root.resolve("cache/stranger"));
        ClassCacheEntry.pruneAbandoned(root.resolve("cache"));
        assertThat(entry.folder()).exists();

        Files.delete(root.resolve(owner));
        ClassCacheEntry.pruneAbandoned(root.resolve("cache"));

        assertThat(entry.folder()).doesNotExist();
        assertThat(stranger).exists();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Its launcher keeps no cache, and a link needs a privilege.")
    void jarsBehindASpaceAreTrainedAsCopiesAndOutliveTheirEntry() throws IOException {
        Path jar = Files.move(root.resolve("lib"), root.resolve("my lib")).resolve("cli.jar");
        ClassCacheEntry entry = ClassCacheEntry.of(root.resolve("cache/entry"), root.resolve("java"), jar);
        entry.begin();
        Path trained = entry.jarToTrain();
        assertThat(trained.toRealPath()).startsWith(entry.folder());
        assertThat(trained.resolveSibling("library.jar")).exists();

        entry.finish();
        assertThat(trained.toRealPath()).isEqualTo(jar.toRealPath());

        entry.begin();
        assertThat(trained).doesNotExist();
        assertThat(jar).exists();
    }

    private ClassCacheEntry entry() throws IOException {
        return ClassCacheEntry.of(root.resolve("cache/entry"), root.resolve("java"), root.resolve("lib/cli.jar"));
    }

    private static void fill(ClassCacheEntry entry) throws IOException {
        Path scratch = entry.begin();
        entry.keep(Files.writeString(scratch.resolve("broker.jsa"), "classes"));
        entry.keep(Files.writeString(scratch.resolve("commands.jsa"), "classes"));
        entry.finish();
    }
}
