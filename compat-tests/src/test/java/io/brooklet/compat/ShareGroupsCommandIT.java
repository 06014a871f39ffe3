package io.brooklet.compat;

import static io.brooklet.compat.fixture.Acknowledgement.accept;
import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.RawShareGroup.ASSIGN_AT_ONCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawShareMember;
import io.brooklet.compat.harness.ClassPath;
import io.brooklet.compat.harness.WireClient;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Kafka's {@code kafka-share-groups} tool. Each command starts a JVM. */
@Tag("full")
class ShareGroupsCommandIT extends ShareScenario {
    @Test
    void itListsAGroupAndDescribesItsStateMembersAndOffsets() throws Exception {
        var log = sharedLog(10);
        String topic = log.topic().name();
        group.configure(ASSIGN_AT_ONCE, set("share.session.timeout.ms", "60000"))
                .startAt(log, 2);
        var member = new RawShareMember(group).join(log.topic());
        var session = newSession(log);
        assertThat(session.acquire()).isEqualTo("2-9x1");
        session.acknowledge(accept(4, 6));

        assertThat(run("--list", "--state")).contains(group.id() + " Stable");
        member.heartbeat();
        assertThat(runOnGroup("--describe", "--state"))
                .containsExactly(
                        "GROUP COORDINATOR (ID) STATE #MEMBERS", group.id() + " " + broker.address() + " (1) Stable 1");
        member.heartbeat();
        assertThat(runOnGroup("--describe", "--members"))
                .containsExactly(
                        "GROUP CONSUMER-ID HOST CLIENT-ID #PARTITIONS ASSIGNMENT",
                        String.join(
                                " ", group.id(), member.id(), "/127.0.0.1", WireClient.CLIENT_ID, "1", topic + ":0"));
        assertThat(runOnGroup("--describe", "--offsets"))
                .containsExactly("GROUP TOPIC PARTITION START-OFFSET LAG", group.id() + " " + topic + " 0 2 5");
    }

    @Test
    void itResetsAndDeletesOffsetsAndThenTheGroup() throws Exception {
        var log = sharedLog(10);
        String topic = log.topic().name();
        group.startAt(log, 2);

        assertThat(runOnGroup("--reset-offsets", "--topic", topic, "--to-latest", "--execute"))
                .containsExactly("GROUP TOPIC PARTITION NEW-OFFSET", group.id() + " " + topic + " 0 10");
        assertThat(group.offsets(log).startOffset()).isEqualTo(10);

        assertThat(runOnGroup("--delete-offsets", "--topic", topic)).contains(topic + " Successful");
        assertThat(group.allOffsets()).isEmpty();

        assertThat(runOnGroup("--delete")).singleElement().asString().contains(group.id(), "successful");
        assertError(group.describe().errorCode(), Errors.GROUP_ID_NOT_FOUND);
    }

    private List<String> runOnGroup(String... command) throws Exception {
        return run(Stream.concat(Stream.of("--group", group.id()), Stream.of(command))
                .toArray(String[]::new));
    }

    /** The lines that the command prints, with one space between columns. */
    private List<String> run(String... command) throws Exception {
        String[] arguments = Stream.concat(Stream.of("--bootstrap-server", broker.address()), Stream.of(command))
                .toArray(String[]::new);
        return ClassPath.KAFKA
                .run("org.apache.kafka.tools.consumer.group.ShareGroupCommand", arguments)
                .outputOrThrow()
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> line.strip().replaceAll("\\s+", " "))
                .toList();
    }
}
