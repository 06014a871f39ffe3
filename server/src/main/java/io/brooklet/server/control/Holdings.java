package io.brooklet.server.control;

import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.transaction.Owner;
import io.brooklet.server.node.Node;
import io.brooklet.server.node.Plan;
import java.io.IOException;
import java.util.List;

/**
 * What connected clients hold on to, and so must outlive a rewind.
 *
 * @param streamsTopics those that running Streams applications made for themselves. One that finds them gone stops.
 */
record Holdings(long nextProducerId, List<Owner> transactionalIds, List<GroupView> groups, List<Topic> streamsTopics) {
    private static final List<String> STREAMS_SUFFIXES =
            List.of("-changelog", "-repartition", "-subscription-registration-topic", "-subscription-response-topic");

    /** A coordinator that is out of service is taken to hold nothing. */
    static Holdings of(Node node) {
        var nextProducerId = node.controller().nextProducerId();
        var owners = node.transactions().owners();
        List<GroupView> groups = Outcomes.of(node.groups().views()).fold(views -> views, failure -> List.of());
        return new Holdings(
                Outcomes.of(nextProducerId).fold(id -> id, failure -> 0L),
                Outcomes.of(owners).fold(all -> all, failure -> List.of()),
                groups,
                node.partitions().topics().stream()
                        .filter(topic -> groups.stream().anyMatch(group -> isMadeBy(group, topic.name())))
                        .toList());
    }

    void handBack(Node node) throws IOException {
        if (nextProducerId > 0) {
            Outcomes.of(node.controller().passOverProducerIds(List.of(nextProducerId - 1)));
        }
        if (!transactionalIds.isEmpty()
                || node.logs().stream().anyMatch(log -> !log.producers().isEmpty())) {
            Outcomes.of(node.transactions().handTo(transactionalIds));
        }
        node.createTopics(streamsTopics.stream()
                .map(topic -> new Plan.WantedTopic(topic.name(), topic.partitionCount(), topic.settings()))
                .toList());
    }

    private static boolean isMadeBy(GroupView group, String topic) {
        return !group.members().isEmpty()
                && topic.startsWith(group.id() + "-")
                && STREAMS_SUFFIXES.stream().anyMatch(topic::endsWith);
    }
}
