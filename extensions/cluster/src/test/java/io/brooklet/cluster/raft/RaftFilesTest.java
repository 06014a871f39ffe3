package io.brooklet.cluster.raft;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.brooklet.storage.disk.LocalDisk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.StateMachineLogEntryProto;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.server.storage.StorageImplUtils;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.util.SizeInBytes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RaftFilesTest {
    private static final int PREALLOCATED_BYTES = 4096;

    private final List<byte[]> frames = List.of(frame(0, 20), frame(1, 200), frame(2, 90));

    @TempDir
    Path folder;

    private RaftStorage storage;
    private Path log;

    @BeforeEach
    void format() throws IOException {
        storage = StorageImplUtils.newRaftStorage(
                folder.toFile(), SizeInBytes.ZERO, RaftStorage.StartupOption.FORMAT, null);
        storage.initialize();
        log = storage.getStorageDir().getCurrentDir().toPath().resolve("log_inprogress_0");
    }

    @AfterEach
    void close() throws IOException {
        storage.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, PREALLOCATED_BYTES})
    void anEntryThatEndsAtAnyByteIsCutOff(int zeros) throws IOException {
        byte[] whole = firstEntries(2);
        byte[] sound = firstEntries(1);
        for (int end = sound.length + 1; end < whole.length; end++) {
            Files.write(log, Arrays.copyOf(Arrays.copyOf(whole, end), end + zeros));

            prepare();

            assertThat(log).as("cut at %d", end).hasBinaryContent(sound);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "1, 4096", "2, 0", "2, 4096"})
    void aLengthWithAnyBitFlippedIsDamage(int entry, int zeros) throws IOException {
        int start = firstEntries(entry).length;
        for (int bit = 0; bit < 2 * Byte.SIZE; bit++) {
            byte[] damaged = Arrays.copyOf(firstEntries(3), firstEntries(3).length + zeros);
            damaged[start + bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
            Files.write(log, damaged);

            assertThat(catchThrowable(this::prepare)).as("bit %d", bit).isInstanceOf(IOException.class);
            assertThat(log).hasBinaryContent(damaged);
        }
    }

    private void prepare() throws IOException {
        new RaftFiles(storage, LocalDisk.ephemeral()).prepare(TermIndex.INITIAL_VALUE);
    }

    private byte[] firstEntries(int count) {
        var bytes = new ByteArrayOutputStream();
        bytes.writeBytes("RaftLog1".getBytes(UTF_8));
        frames.subList(0, count).forEach(bytes::writeBytes);
        return bytes.toByteArray();
    }

    private static byte[] frame(long index, int dataBytes) {
        var bytes = new ByteArrayOutputStream();
        try {
            LogEntryProto.newBuilder()
                    .setTerm(300)
                    .setIndex(index)
                    .setStateMachineLogEntry(StateMachineLogEntryProto.newBuilder()
                            .setLogData(ByteString.copyFromUtf8("x".repeat(dataBytes))))
                    .build()
                    .writeDelimitedTo(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var sum = new CRC32C();
        sum.update(bytes.toByteArray());
        bytes.writeBytes(
                ByteBuffer.allocate(Integer.BYTES).putInt((int) sum.getValue()).array());
        return bytes.toByteArray();
    }
}
