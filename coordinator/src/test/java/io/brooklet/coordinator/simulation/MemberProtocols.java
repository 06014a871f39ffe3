package io.brooklet.coordinator.simulation;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.membership.AllTopicPermissions;
import io.brooklet.coordinator.membership.ClientInfo;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.ShareGroupHeartbeatRequest;
import io.brooklet.wire.api.StreamsGroupHeartbeatRequest;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The three protocols, for members that read the topics {@code a} and {@code b}. */
final class MemberProtocols {
    private static final ClientInfo CLIENT = new ClientInfo("simulation", "/127.0.0.1", new AllTopicPermissions());
    private static final List<String> TOPICS = List.of("a", "b");

    private MemberProtocols() {}

    record Consumer(TopicCatalog topics, String assignor) implements MemberProtocol {
        @Override
        public CompletableFuture<Answer> heartbeat(
                GroupCoordinator coordinator, SimulatedMember member, int epoch, boolean repeatsAll) {
            var request = new ConsumerGroupHeartbeatRequest(
                    GROUP,
                    member.id,
                    epoch,
                    member.instanceId,
                    null,
                    repeatsAll ? REBALANCE_MS : -1,
                    repeatsAll ? List.of("a") : null,
                    repeatsAll ? "b.*" : null,
                    assignor,
                    MemberProtocol.entries(
                            "p",
                            member.owned,
                            (name, indexes) -> new ConsumerGroupHeartbeatRequest.TopicPartitions(
                                    topics.topic(name).id(), indexes)));
            return coordinator
                    .heartbeat(request, CLIENT, false)
                    .thenApply(reply -> new Answer(
                            reply.errorCode(),
                            reply.memberEpoch(),
                            reply.assignment() == null
                                    ? null
                                    : MemberProtocol.names(
                                            "p",
                                            reply.assignment().topicPartitions(),
                                            each -> topics.topic(each.topicId()).name(),
                                            each -> each.partitions())));
        }

        @Override
        public Stream<String> exclusive(SimulatedMember member) {
            return member.owned.stream();
        }
    }

    /** Each topic has a stateful subtopology of its name. Its changelog is the topic itself, so the two grow together. */
    record Streams() implements MemberProtocol {
        @Override
        public CompletableFuture<Answer> heartbeat(
                GroupCoordinator coordinator, SimulatedMember member, int epoch, boolean repeatsAll) {
            List<StreamsGroupHeartbeatRequest.Subtopology> subtopologies = TOPICS.stream()
                    .map(name -> StreamsGroupHeartbeatRequest.Subtopology.DEFAULT
                            .withSubtopologyId(name)
                            .withSourceTopics(List.of(name))
                            .withStateChangelogTopics(
                                    List.of(StreamsGroupHeartbeatRequest.TopicInfo.DEFAULT.withName(name))))
                    .toList();
            var request = StreamsGroupHeartbeatRequest.DEFAULT
                    .withGroupId(GROUP)
                    .withMemberId(member.id)
                    .withMemberEpoch(epoch)
                    .withInstanceId(member.instanceId)
                    .withRebalanceTimeoutMs(REBALANCE_MS)
                    .withProcessId(member.process)
                    .withTopology(epoch == 0 ? new StreamsGroupHeartbeatRequest.Topology(0, subtopologies) : null)
                    .withActiveTasks(
                            MemberProtocol.entries("p", member.owned, StreamsGroupHeartbeatRequest.TaskIds::new))
                    .withStandbyTasks(
                            MemberProtocol.entries("standby", member.owned, StreamsGroupHeartbeatRequest.TaskIds::new))
                    .withWarmupTasks(List.of());
            return coordinator.heartbeat(request, CLIENT, true).thenApply(reply -> {
                if (reply.activeTasks() == null) {
                    return new Answer(reply.errorCode(), reply.memberEpoch(), null);
                }
                Set<String> units = MemberProtocol.names(
                        "p", reply.activeTasks(), each -> each.subtopologyId(), each -> each.partitions());
                units.addAll(MemberProtocol.names(
                        "standby", reply.standbyTasks(), each -> each.subtopologyId(), each -> each.partitions()));
                return new Answer(reply.errorCode(), reply.memberEpoch(), units);
            });
        }

        /** An active task, and a task's state folder in a process. */
        @Override
        public Stream<String> exclusive(SimulatedMember member) {
            return Stream.concat(
                    work(member).stream(),
                    member.owned.stream()
                            .map(unit -> member.process + unit.substring(unit.indexOf('/')))
                            .distinct());
        }

        @Override
        public Set<String> work(SimulatedMember member) {
            return member.owned.stream().filter(unit -> unit.startsWith("p/")).collect(Collectors.toSet());
        }
    }

    record Share(TopicCatalog topics) implements MemberProtocol {
        @Override
        public CompletableFuture<Answer> heartbeat(
                GroupCoordinator coordinator, SimulatedMember member, int epoch, boolean repeatsAll) {
            var request = new ShareGroupHeartbeatRequest(GROUP, member.id, epoch, null, repeatsAll ? TOPICS : null);
            return coordinator
                    .heartbeat(request, CLIENT)
                    .thenApply(reply -> new Answer(
                            reply.errorCode(),
                            reply.memberEpoch(),
                            reply.assignment() == null
                                    ? null
                                    : MemberProtocol.names(
                                            "p",
                                            reply.assignment().topicPartitions(),
                                            each -> topics.topic(each.topicId()).name(),
                                            each -> each.partitions())));
        }

        @Override
        public Stream<String> exclusive(SimulatedMember member) {
            return Stream.empty();
        }

        @Override
        public boolean handsOver() {
            return false;
        }
    }
}
