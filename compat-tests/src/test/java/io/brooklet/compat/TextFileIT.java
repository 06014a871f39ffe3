package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.SampleText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("full")
class TextFileIT extends Scenario {
    @ParameterizedTest
    @EnumSource(CompressionType.class)
    void theJavaClientSendsAFileAndReadsItBackIdentical(CompressionType codec, @TempDir Path folder)
            throws IOException {
        Path original = SampleText.writeTo(folder.resolve("original.txt"));
        List<String> lines = Files.readAllLines(original);
        var partition = newPartition();
        var producer = clients.producer(Map.of("compression.type", codec.name, "batch.size", 200_000));
        lines.forEach(
                line -> producer.send(new ProducerRecord<>(partition.topic().name(), line)));
        producer.flush();

        var consumer = clients.consumer(Map.of("group.id", unique("group"), "max.poll.records", 50_000));
        consumer.subscribe(List.of(partition.topic().name()));
        Path copy = Files.writeString(
                folder.resolve("copy.txt"), String.join("\n", Clients.readValues(consumer, lines.size())) + "\n");

        assertThat(Files.mismatch(original, copy)).as("first byte that differs").isEqualTo(-1);
        assertThat(partition.batches()).extracting(RecordBatch::compressionType).containsOnly(codec);
    }
}
