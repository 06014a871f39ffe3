package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.Topic;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Clients that make groups, offsets and transactional ids without end, with long names so that few are needed. */
@Tag("full")
class StateLimitsIT extends LimitScenario {
    private static final String PADDING = "x".repeat(30_000);

    @BeforeEach
    void startBroker() throws Exception {
        start(Map.of());
        assertAnOrdinaryClientWorks();
    }

    @Test
    void newGroupsAreRefusedAtTheLimit() {
        Topic topic = newTopic(1, Map.of());

        assertThat(firstError(index -> new RawGroup(wire, index + PADDING).commit(topic, 0, 1)))
                .isEqualTo(Errors.INVALID_COMMIT_OFFSET_SIZE);
        awaitWarning("New groups are refused");
    }

    @Test
    void newOffsetsAreRefusedAtTheLimit() {
        Topic topic = newTopic(5_000, Map.of());
        var group = new RawGroup(wire, "billing");

        assertThat(firstError(index -> group.commit(9, group.commitRequest(topic, index, 1, "m".repeat(4_096)))))
                .isEqualTo(Errors.INVALID_COMMIT_OFFSET_SIZE);
        awaitWarning("New committed offsets are refused");
    }

    @Test
    void newTransactionalIdsAreRefusedAtTheLimitAndKnownOnesGoOn() {
        Errors error = firstError(index -> {
            var id = new RawTransactionalId(wire, index + PADDING);
            return id.init(5, id.initRequest()).error();
        });

        assertThat(error).isEqualTo(Errors.POLICY_VIOLATION);
        assertThat(new RawTransactionalId(wire, 0 + PADDING).start().epoch()).isEqualTo((short) 1);
        awaitWarning("New transactional ids are refused");
    }

    private static Errors firstError(IntFunction<Errors> request) {
        return IntStream.range(0, 5_000)
                .mapToObj(request)
                .filter(error -> error != Errors.NONE)
                .findFirst()
                .orElse(Errors.NONE);
    }
}
