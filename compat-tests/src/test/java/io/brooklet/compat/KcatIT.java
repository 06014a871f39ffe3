package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.SampleText;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.harness.ToolRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("full")
class KcatIT extends Scenario {
    @ParameterizedTest
    @EnumSource(CompressionType.class)
    void kcatSendsAFileAndReadsItBackIdentical(CompressionType codec, @TempDir Path folder) throws Exception {
        Path original = SampleText.writeTo(folder.resolve("original.txt"));
        var partition = newPartition();
        String topic = partition.topic().name();

        kcat(
                "-P",
                "-t",
                topic,
                "-X",
                "compression.codec=" + codec.name,
                "-X",
                "enable.idempotence=true",
                "-l",
                original.toString());
        Path copy =
                Files.writeString(folder.resolve("copy.txt"), kcat("-C", "-t", topic, "-e", "-X", "check.crcs=true"));

        assertThat(Files.mismatch(original, copy)).as("first byte that differs").isEqualTo(-1);
        // librdkafka sends a batch uncompressed when compressing would not shrink it.
        assertThat(partition.batches())
                .filteredOn(batch -> batch.sizeInBytes() > 5000)
                .extracting(RecordBatch::compressionType)
                .containsOnly(codec);
    }

    @Test
    void kcatListsTheBrokerAndAllTopics() throws Exception {
        Topic topic = topics.create(3);

        assertThat(kcat("-L"))
                .contains("broker 1 at " + broker.address(), "topic \"" + topic.name() + "\" with 3 partitions");
    }

    @Test
    void aKcatGroupResumesFromItsCommit() throws Exception {
        var partition = newPartition();
        String[] consume = {
            "-G",
            unique("group"),
            "-X",
            "auto.offset.reset=earliest",
            "-e",
            partition.topic().name()
        };

        partition.append(Batches.of("first", "second"));
        assertThat(kcat(consume)).isEqualTo("first\nsecond\n");

        partition.append(Batches.of("third"));
        assertThat(kcat(consume)).isEqualTo("third\n");
    }

    @Test
    void kcatSeeksByTime() throws Exception {
        var partition = newPartition();
        partition.append(Batches.at(CompressionType.SNAPPY, 10, 20, 30));

        assertThat(kcat("-C", "-t", partition.topic().name(), "-o", "s@" + (Batches.T0 + 15), "-e"))
                .isEqualTo("at 20\nat 30\n");
    }

    @Test
    void kcatTakesOverATransactionalIdCommitsAndReadsOnlyWhatIsCommitted(@TempDir Path folder) throws Exception {
        var partition = newPartition();
        String topic = partition.topic().name();
        var id =
                newTransactor(TransactionProtocol.V2).write(partition, "zombie").transactionalId();
        Path lines = Files.writeString(folder.resolve("lines.txt"), "first\nsecond\n");

        kcat("-P", "-t", topic, "-X", "transactional.id=" + id.name(), "-l", lines.toString());
        id.awaitEnd(true);
        newTransactor(TransactionProtocol.ORIGINAL).write(partition, "open");

        assertThat(kcat("-C", "-t", topic, "-e")).isEqualTo("first\nsecond\n");
        assertThat(kcat("-C", "-t", topic, "-e", "-X", "isolation.level=read_uncommitted"))
                .isEqualTo("zombie\nfirst\nsecond\nopen\n");
    }

    private String kcat(String... arguments) throws Exception {
        List<String> command =
                new ArrayList<>(List.of("kcat", "-q", "-b", broker.address(), "-X", "fetch.wait.max.ms=50"));
        command.addAll(List.of(arguments));
        return ToolRun.of(command).outputOrThrow();
    }
}
