package io.brooklet.wire.legacy;

import static org.apache.kafka.common.record.TimestampType.CREATE_TIME;
import static org.apache.kafka.common.record.TimestampType.LOG_APPEND_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.brooklet.wire.MalformedException;
import io.brooklet.wire.batch.LogRecord;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MessageCursorTest {
    private static final String FORMATS = "io.brooklet.wire.legacy.OldFormats#all";

    @ParameterizedTest
    @MethodSource(FORMATS)
    void itReadsWhatKafkaWroteAcrossGaps(byte magic, CompressionType codec) {
        for (var type : List.of(CREATE_TIME, LOG_APPEND_TIME)) {
            ByteBuffer bytes = OldFormats.written(magic, codec, type, 100, 101, 104, 107);

            assertThat(read(bytes)).hasSize(4).isEqualTo(OldFormats.read(bytes));
        }
    }

    @ParameterizedTest
    @MethodSource(FORMATS)
    void aChangedByteUnderAGoodChecksumIsEitherReadOrCalledMalformed(byte magic, CompressionType codec) {
        ByteBuffer sound = OldFormats.written(magic, codec, CREATE_TIME, 1, 2);
        int sizeBytes = new LegacyMessage(sound).sizeBytes();
        var failures = new ArrayList<Throwable>();
        for (int position = LegacyMessage.CHECKSUMMED_FROM; position < sizeBytes; position++) {
            for (int flip : new int[] {0x01, 0x02, 0x80}) {
                ByteBuffer bytes = ByteBuffer.allocate(sizeBytes).put(0, sound, 0, sizeBytes);
                bytes.put(position, (byte) (bytes.get(position) ^ flip));
                bytes.putInt(LegacyMessage.CRC, (int) LegacyMessage.checksumOf(bytes));
                failures.add(catchThrowable(() -> read(bytes)));
            }
        }

        assertThat(failures)
                .filteredOn(each -> each != null)
                .isNotEmpty()
                .hasOnlyElementsOfType(MalformedException.class);
    }

    @Test
    void aMessageThatIsCutShortOrChangedIsRefused() {
        ByteBuffer bytes = OldFormats.written(LegacyMessage.V1, CompressionType.NONE, CREATE_TIME, 1);

        assertThatThrownBy(() -> read(bytes.slice(0, bytes.limit() - 1))).hasMessageContaining("are left");
        assertThatThrownBy(() -> read(bytes.put(bytes.limit() - 1, (byte) 0))).hasMessageContaining("checksum");
    }

    @Test
    void aWrappedMessageAboveTheLimitIsRefusedBeforeItIsRead() {
        var wrapper = LegacyMessage.take(OldFormats.written(LegacyMessage.V1, CompressionType.GZIP, CREATE_TIME, 1));

        try (var cursor = MessageCursor.asSent(wrapper, 40)) {
            assertThatThrownBy(cursor::next).hasMessageContaining("claims 46 bytes");
        }
    }

    private static List<LogRecord> read(ByteBuffer bytes) {
        var records = new ArrayList<LogRecord>();
        for (ByteBuffer rest = bytes.slice(); rest.hasRemaining(); ) {
            try (var cursor = MessageCursor.asStored(LegacyMessage.take(rest))) {
                for (LogRecord record = cursor.next(); record != null; record = cursor.next()) {
                    records.add(record);
                }
            }
        }
        return records;
    }
}
