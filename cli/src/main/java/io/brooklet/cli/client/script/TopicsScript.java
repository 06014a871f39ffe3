package io.brooklet.cli.client.script;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.client.Connection;
import io.brooklet.cli.client.Topics;
import io.brooklet.cli.text.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code kafka-topics}. */
@Command(
        name = "kafka-topics",
        description = "Lists, creates, describes, grows and deletes topics, as Kafka's script does.")
public final class TopicsScript extends Script {
    @Option(names = "--list")
    boolean list;

    @Option(names = "--create")
    boolean create;

    @Option(names = "--describe")
    boolean describe;

    @Option(names = "--alter")
    boolean alter;

    @Option(names = "--delete")
    boolean delete;

    @Option(names = "--topic", paramLabel = "NAME", description = "Except with --create, a regular expression.")
    @Nullable
    String topic;

    @Option(names = "--partitions", paramLabel = "N")
    @Nullable
    Integer partitions;

    @Option(names = "--replication-factor", paramLabel = "N")
    @Nullable
    Short replicas;

    @Option(names = "--config", paramLabel = "KEY=VALUE")
    Map<String, String> settings = new HashMap<>();

    @Option(names = "--if-not-exists")
    boolean ifNotExists;

    @Option(names = "--if-exists")
    boolean ifExists;

    @Option(names = "--exclude-internal")
    boolean excludeInternal;

    public TopicsScript(Streams streams) {
        super(streams);
    }

    @Override
    void run() {
        check();
        try (Connection connection = connect(Map.of())) {
            var topics = new Topics(connection);
            if (create) {
                create(topics, requireNonNull(topic));
            } else if (list) {
                list(matching(topics));
            } else {
                existing(topics).forEach(each -> act(topics, each));
            }
        }
    }

    private void check() {
        requireOneOf("--list, --create, --describe, --alter and --delete", list, create, describe, alter, delete);
        require(topic != null || list || describe, "Name the topic with --topic.");
        require(
                create || (settings.isEmpty() && replicas == null),
                "--config and --replication-factor go only with --create. brooklet topics alter changes settings.");
        require(
                create || alter == (partitions != null),
                "--alter needs --partitions, which otherwise goes only with --create.");
    }

    private void create(Topics topics, String name) {
        if (topics.create(name, Optional.ofNullable(partitions), Optional.ofNullable(replicas), settings)) {
            print("Created topic " + name + ".");
        } else if (!ifNotExists) {
            throw new ClientFailure(ClientFailure.Kind.FAILED, "Topic '" + name + "' already exists.");
        }
    }

    private void list(List<TopicDescription> found) {
        found.forEach(each -> print(each.name()));
        if (found.isEmpty()) {
            print("");
        }
    }

    private void act(Topics topics, TopicDescription found) {
        if (delete) {
            topics.delete(found.name());
        } else if (alter) {
            topics.alter(found.name(), Optional.ofNullable(partitions), Map.of(), List.of());
        } else {
            describe(found, topics.settingsOf(found.name()).orElse(List.of()));
        }
    }

    private List<TopicDescription> existing(Topics topics) {
        List<TopicDescription> found = matching(topics);
        if (found.isEmpty() && topic != null && !ifExists) {
            throw new ClientFailure(ClientFailure.Kind.NOT_FOUND, "Topic '" + topic + "' does not exist.");
        }
        return found;
    }

    /** As in Kafka, a comma parts alternatives. */
    private List<TopicDescription> matching(Topics topics) {
        try {
            Predicate<String> chosen = Pattern.compile(topic == null ? ".*" : topic.replace(',', '|'))
                    .asMatchPredicate();
            return topics.list(!excludeInternal).stream()
                    .filter(each -> chosen.test(each.name()))
                    .toList();
        } catch (PatternSyntaxException e) {
            throw ClientFailure.badUsage("--topic is no regular expression (" + e.getDescription() + "): correct it.");
        }
    }

    private void describe(TopicDescription found, List<ConfigEntry> all) {
        String set = all.stream()
                .filter(entry -> !entry.isDefault())
                .map(entry -> entry.name() + "=" + entry.value())
                .collect(joining(","));
        print("Topic: " + found.name() + "\tTopicId: " + found.topicId() + "\tPartitionCount: "
                + found.partitions().size() + "\tReplicationFactor: "
                + found.partitions().get(0).replicas().size() + "\tConfigs: " + set);
        for (TopicPartitionInfo each : found.partitions()) {
            print("\tTopic: " + found.name() + "\tPartition: " + each.partition() + "\tLeader: "
                    + (each.leader() == null ? "none" : each.leader().idString()) + "\tReplicas: "
                    + ids(each.replicas()) + "\tIsr: " + ids(each.isr()) + "\tElr: " + ids(each.elr())
                    + "\tLastKnownElr: " + ids(each.lastKnownElr()));
        }
    }

    private static String ids(@Nullable List<Node> nodes) {
        return nodes == null ? "N/A" : nodes.stream().map(Node::idString).collect(joining(","));
    }
}
