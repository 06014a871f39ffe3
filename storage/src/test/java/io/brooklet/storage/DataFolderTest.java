package io.brooklet.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.storage.disk.LocalDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
    @TempDir
    Path folder;

    @Test
    void aSecondBrokerIsRefusedUntilTheFirstLetsGoAndTheClusterIdStays() throws IOException {
        try (DataFolders first = open("first")) {
            assertThat(first.clusterId()).isEqualTo("first");
            assertThatThrownBy(() -> open("second")).hasMessageContaining("is locked by another broker");
        }
        try (DataFolders second = open("second")) {
            assertThat(second.clusterId()).isEqualTo("first");
        }
    }

    @Test
    void aNewerFormatIsRefusedByName() throws IOException {
        Files.writeString(folder.resolve("brooklet.meta"), "format.version=7\n");

        assertThatThrownBy(() -> open("id"))
                .isInstanceOf(UnusableFolderException.class)
                .hasMessageContaining("has format version 7, and this Brooklet reads up to version 1");
    }

    @Test
    void kafkasFolderIsRefusedAndLeftAlone() throws IOException {
        Files.writeString(folder.resolve("meta.properties"), "version=1\n");

        assertThatThrownBy(() -> open("id")).hasMessageContaining("belongs to Apache Kafka");
        assertThat(folder.toFile().list()).containsExactly("meta.properties");
    }

    @Test
    void aFolderOfOtherThingsThatLookLikePartitionsIsRefused() throws IOException {
        Files.createDirectory(folder.resolve("photos-2024"));

        assertThatThrownBy(() -> open("id")).hasMessageContaining("holds the directory photos-2024");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerCanReadIt() throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));

        open("id").close();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("brooklet.meta"))))
                .isEqualTo("rw-------");
    }

    @Test
    void aFolderCanBeAddedButNoneMayGoMissingOrBelongToAnotherBroker() throws IOException {
        Path a = folder.resolve("a");
        Path b = folder.resolve("b");
        Path other = folder.resolve("other");
        DataFolders.open(LocalDisk.ephemeral(), List.of(a), "ours").close();
        DataFolders.open(LocalDisk.ephemeral(), List.of(other), "theirs").close();

        try (DataFolders both = DataFolders.open(LocalDisk.ephemeral(), List.of(b, a), "new")) {
            assertThat(both.clusterId()).isEqualTo("ours");
        }

        assertThatThrownBy(
                        () -> DataFolders.open(LocalDisk.ephemeral(), List.of(a, folder.resolve("unmounted")), "new"))
                .hasMessageContaining("is one of 2 data directories");
        assertThatThrownBy(() -> DataFolders.open(LocalDisk.ephemeral(), List.of(a, b, other), "new"))
                .hasMessageContaining("belong to different brokers");
    }

    private DataFolders open(String clusterId) throws IOException {
        return DataFolders.open(LocalDisk.durable(), List.of(folder), clusterId);
    }
}
