package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Topologies.reading;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.BrookletCommand;
import io.brooklet.compat.fixture.EpochMember;
import io.brooklet.compat.fixture.RawShareGroup;
import io.brooklet.compat.fixture.RawStreamsMember;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.harness.RunningProgram;
import io.brooklet.compat.harness.ToolRun;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Brooklet's own {@code topics}, {@code produce}, {@code consume} and {@code groups}. Each command starts a JVM. */
@SpreadLeaders
class ClientCommandsIT extends Scenario {
    private BrookletCommand brooklet;

    @BeforeEach
    void aimCommands() {
        brooklet = BrookletCommand.against(broker.address());
    }

    @Test
    void recordsGoInAndComeOutAndTheirGroupLagsWithNoNoiseOnTheWay() throws Exception {
        String topic = newPartition().topic().name();
        String group = unique("group");

        assertThat(brooklet.run("a:1\nb:\033\nc:3\n", "produce " + topic + " --key-separator :"))
                .isEqualTo(new ToolRun(0, "", ""));
        assertThat(brooklet.run("", "consume " + topic + " -n 2 --group " + group))
                .isEqualTo(new ToolRun(0, "1\n\033\n", ""));
        assertThat(brooklet.rows("groups describe " + group))
                .contains(group + " classic Empty 1", topic + " 0 2 3 1 -");
    }

    @Test
    @Tag("full")
    @OneNode
    void aTopicIsCreatedAlteredAndDeleted() throws Exception {
        String topic = unique("topic");

        brooklet.rows("topics create " + topic + " --partitions 2 --config retention.ms=900000");
        topics.await(topic, 2);
        assertThat(brooklet.run("", "topics create " + topic).exitCode()).isOne();
        brooklet.rows(
                "topics alter " + topic + " --partitions 3 --config segment.ms=800000 --delete-config retention.ms");
        topics.await(topic, 3);
        assertThat(brooklet.rows("topics")).contains(topic + " 3 1");
        assertThat(brooklet.rows("topics describe " + topic))
                .contains("2 1 1 1 0 0", "segment.ms 800000 topic")
                .noneMatch(row -> row.startsWith("retention.ms"));
        brooklet.rows("topics delete " + topic);
        topics.awaitGone(topic);
        assertThat(brooklet.run("", "topics describe " + topic).exitCode()).isEqualTo(5);
    }

    @Test
    @Tag("full")
    void topicsAreCreatedReadAndTruncatedTogetherAndStayCompacted() throws Exception {
        String prefix = unique("topic");
        String both = prefix + "-a " + prefix + "-b";
        brooklet.rows("topics create " + both + " --partitions 1 --config cleanup.policy=compact");
        for (String topic : both.split(" ")) {
            topics.await(topic, 1);
            brooklet.run(topic, "produce " + topic + " --key k").outputOrThrow();
        }
        assertThat(brooklet.rows("consume -e --include " + prefix + "-.")).containsExactlyInAnyOrder(both.split(" "));

        brooklet.rows("topics truncate " + both);

        topics.awaitEarlierChanges();
        assertThat(brooklet.rows("consume -e " + both)).isEmpty();
        assertThat(brooklet.rows("topics describe " + prefix + "-b"))
                .contains("cleanup.policy compact topic")
                .anyMatch(row -> row.startsWith("0 ") && row.endsWith(" 1 1"));
    }

    @Test
    @Tag("full")
    void aSignalMakesAConsumerCommitAndLeaveSoThatItsGroupCanBeResetAndDeleted() throws Exception {
        var partition = newPartition();
        String topic = partition.topic().name();
        String group = unique("group");
        String command = "consume " + topic + " --group " + group + " --command-property group.protocol=consumer";
        try (var consumer = RunningProgram.start("consume", brooklet.line(command))) {
            partition.append(Batches.of("a", "b"));
            eventually().until(() -> consumer.output().equals("a\nb\n"));
            assertThat(brooklet.run("", "groups delete " + group).errors()).contains("has members");
            consumer.stop();
        }

        assertThat(brooklet.rows("groups reset " + group + " --to beginning")).endsWith(topic + " 0 2 0");
        brooklet.rows("groups delete " + group);
        assertThat(brooklet.run("", "groups describe " + group).exitCode()).isEqualTo(5);
    }

    @Test
    @Tag("full")
    void aShareGroupIsResetDescribedAndDeleted() throws Exception {
        var partition = newPartition();
        partition.append(Batches.of("a", "b", "c"));
        var group = RawShareGroup.create(wire).startAt(partition, 0);
        String topic = partition.topic().name();

        assertThat(brooklet.rows("groups reset " + group.id() + " --shift-by 1"))
                .endsWith(topic + " 0 0 1");
        assertThat(brooklet.rows("groups describe " + group.id()))
                .anyMatch(row -> row.startsWith(group.id() + " share Empty"))
                .anyMatch(row -> row.startsWith(topic + " 0 1 3 "));
        assertThat(brooklet.rows("groups delete " + group.id()))
                .singleElement()
                .asString()
                .startsWith("Deleted");
    }

    @Test
    @Tag("full")
    void aStreamsMemberIsShownWithThePartitionsThatItsTasksRead() throws Exception {
        var topic = topics.create(2);
        topics.awaitEarlierChanges();
        var group = newGroup();
        EpochMember.joinInTurn(new RawStreamsMember(group, "member", reading("0", topic)));

        assertThat(brooklet.rows("groups describe " + group.id()))
                .contains(group.id() + " streams Stable -")
                .anyMatch(row -> row.startsWith("member ") && row.endsWith(topic.name() + "-0," + topic.name() + "-1"));
    }

    @Test
    @Tag("full")
    void readCommittedLeavesOutAnAbortedTransactionAndEndsPastItsMarker() throws Exception {
        var partition = newPartition();
        partition.append(Batches.of("kept"));
        newTransactor(TransactionProtocol.V2).write(partition, "aborted").abort();
        eventually().until(() -> partition.endOffset() == 3);
        String consume = "consume " + partition.topic().name() + " --until-end";

        assertThat(brooklet.rows(consume)).containsExactly("kept", "aborted");
        assertThat(brooklet.rows(consume + " --read-committed")).containsExactly("kept");
    }

    @Test
    @Tag("full")
    @EnabledOnOs(OS.LINUX)
    void aConsumerOfAQuietTopicEndsWithItsPipe() throws Exception {
        var partition = newPartition();
        partition.append(Batches.of("a", "b"));
        var shell = new ArrayList<>(List.of("bash", "-o", "pipefail", "-c", "\"$@\" | head -n 1", "bash"));
        shell.addAll(brooklet.line("consume " + partition.topic().name()));

        assertThat(ToolRun.of(shell)).isEqualTo(new ToolRun(0, "a\n", ""));
    }
}
