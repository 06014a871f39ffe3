package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeparturesTest extends BrokerCase {
    @Override
    BrookletBuilder configure(BrookletBuilder builder) {
        return super.configure(builder).dropDisconnectedMembers().setting("group.consumer.session.timeout.ms", 60_000);
    }

    /** A static member that closes does not leave, which is how a killed one looks. */
    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aKilledMembersSuccessorGetsItsPartitionsWithoutWaitingOutTheSession(String protocol) {
        try (var killed = listen("g", "orders", "group.protocol=" + protocol, "group.instance.id=first")) {
            kafka.awaitAssigned("g");
            assertThat(killed.values()).isEmpty();
        }
        write("orders", "a");

        var successor = listen("g", "orders", "group.protocol=" + protocol, "group.instance.id=second");

        kafka.awaitCommitted("g", Duration.ofSeconds(20));
        assertThat(successor.values()).containsExactly("a");
    }

    @Test
    void theBrokersOwnRestartDropsNobody() throws Exception {
        Admin admin = admin();
        listen("g", "orders");
        kafka.awaitAssigned("g");
        Collection<MemberDescription> before =
                admin.describeConsumerGroups(List.of("g")).all().get().get("g").members();

        kafka.restart();

        assertThat(admin.describeConsumerGroups(List.of("g"))
                        .all()
                        .get()
                        .get("g")
                        .members())
                .hasSize(1)
                .containsAll(before);
    }
}
