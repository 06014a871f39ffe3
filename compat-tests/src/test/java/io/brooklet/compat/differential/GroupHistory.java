package io.brooklet.compat.differential;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.message.ApiMessageType;
import org.apache.kafka.common.protocol.Errors;

/**
 * Earlier events of a script that excuse a mismatch in a group: requests that Kafka mishandles, work that it puts off, and choices that it
 * leaves to chance. A line of a {@code known.txt} can require one, by " after " and its name behind Brooklet's value.
 */
final class GroupHistory {
    private static final String NEW_LEADER = "a new leader was chosen";

    private final Set<Event> events = new LinkedHashSet<>();
    private final Set<JsonNode> groupsWithPatterns = new HashSet<>();

    /** By group, the leaders that Kafka and Brooklet last named. A consumer group's are empty. */
    private final Map<JsonNode, Leaders> leaders = new HashMap<>();

    private record Event(String name, JsonNode group) {
        boolean concerns(Step step) {
            return step.api() == ApiMessageType.LIST_GROUPS
                    || step.body().toString().contains(group.toString());
        }
    }

    private record Leaders(String kafka, String brooklet) {}

    void beforeSending(Step step, BrokerSession kafka) {
        if (step.api() == ApiMessageType.JOIN_GROUP
                && Step.hasRepeat(step.body().path("Protocols"))) {
            events.add(new Event("a repeated protocol", step.body().path("GroupId")));
        }
        if (step.api() == ApiMessageType.CONSUMER_GROUP_HEARTBEAT && changesInstanceId(step, kafka)) {
            events.add(new Event("a changed instance id", step.body().path("GroupId")));
        }
        if (!step.body().path("SubscribedTopicRegex").asText("").isEmpty()
                && !groupsWithPatterns.add(step.body().path("GroupId"))) {
            events.add(new Event("a second pattern", step.body().path("GroupId")));
        }
        if (step.api() == ApiMessageType.JOIN_GROUP && rejoinsEmptyConsumerGroup(step, kafka)) {
            events.add(new Event(
                    "a stale id joined an empty consumer group", step.body().path("GroupId")));
        }
    }

    void beforeComparing(Step step, JsonNode fromKafka, JsonNode fromBrooklet) {
        events.removeIf(event -> event.name.equals(NEW_LEADER));
        if (step.api() == ApiMessageType.STREAMS_GROUP_HEARTBEAT
                && fromKafka.path("ErrorCode").asInt() == Errors.FENCED_INSTANCE_ID.code()) {
            events.add(new Event("a fenced instance id", step.body().path("GroupId")));
        }
        boolean isMembership =
                step.api() == ApiMessageType.JOIN_GROUP || step.api() == ApiMessageType.CONSUMER_GROUP_HEARTBEAT;
        if (isMembership && fromKafka.path("ErrorCode").asInt(-1) == 0) {
            var now = new Leaders(
                    fromKafka.path("Leader").asText(),
                    fromBrooklet.path("Leader").asText());
            Leaders before = leaders.put(step.body().path("GroupId"), now);
            if (before != null && !before.kafka.equals(now.kafka) && !before.brooklet.equals(now.brooklet)) {
                events.add(new Event(NEW_LEADER, step.body().path("GroupId")));
            }
        }
    }

    /** The mismatch as it reads after each event in its group. */
    Stream<Mismatch> readingsOf(Mismatch mismatch) {
        return events.stream()
                .filter(event -> event.concerns(mismatch.step()))
                .map(event -> new Mismatch(
                        mismatch.step(),
                        mismatch.path(),
                        mismatch.kafka(),
                        mismatch.brooklet() + " after " + event.name));
    }

    private static JsonNode describe(Step step, BrokerSession kafka) {
        return kafka.ask("ConsumerGroupDescribe 0 {GroupIds:[" + step.body().path("GroupId") + "]}");
    }

    private static boolean rejoinsEmptyConsumerGroup(Step step, BrokerSession kafka) {
        return !kafka.bindings()
                        .resolve(step.client(), step.body())
                        .path("MemberId")
                        .asText()
                        .isEmpty()
                && describe(step, kafka).findPath("GroupState").asText().equals("Empty");
    }

    /** Whether a member joins again under an instance id that was not its own, during a rebalance. */
    private static boolean changesInstanceId(Step step, BrokerSession kafka) {
        JsonNode request = kafka.bindings().resolve(step.client(), step.body());
        if (request.path("MemberEpoch").asInt() != 0
                || !request.path("InstanceId").isTextual()) {
            return false;
        }
        JsonNode group = describe(step, kafka);
        return !group.findPath("GroupState").asText().equals("Stable")
                && group.findPath("Members")
                        .valueStream()
                        .anyMatch(member -> member.path("MemberId").equals(request.path("MemberId"))
                                && !member.path("InstanceId").equals(request.path("InstanceId")));
    }
}
