package io.brooklet.storage.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecentWritesTest {
    private final OpenFiles files = new OpenFiles(LocalDisk.ephemeral(), 4);
    private SharedFile file;

    @BeforeEach
    void writeTwice(@TempDir Path folder) throws IOException {
        file = files.refer(Files.createFile(folder.resolve("log")));
        file.write(UTF_8.encode("tea"), 0);
        file.write(UTF_8.encode("cake"), 3);
    }

    @AfterEach
    void closeFile() throws IOException {
        files.close(List.of(file));
    }

    @Test
    void onlyAReadWithinTheLastWriteComesFromMemory() throws IOException {
        Files.writeString(file.path(), "TEACAKE");

        assertThat(read(4, 3)).isEqualTo("ake");
        assertThat(read(2, 3)).isEqualTo("ACA");
    }

    @Test
    void aWriteTooLargeToKeepStillReplacesTheLast() throws IOException {
        file.write(UTF_8.encode("x".repeat(10_000)), 0);

        assertThat(read(3, 4)).isEqualTo("xxxx");
    }

    @Test
    void truncatedBytesAreGone() throws IOException {
        file.truncate(3);

        assertThatThrownBy(() -> read(3, 4)).isInstanceOf(EOFException.class);
    }

    @Test
    void aClosedFileCannotBeRead() throws IOException {
        closeFile();

        assertThatThrownBy(() -> read(3, 4)).isInstanceOf(ClosedChannelException.class);
    }

    private String read(int position, int sizeBytes) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(sizeBytes);
        file.readFully(bytes, position);
        return UTF_8.decode(bytes.flip()).toString();
    }
}
