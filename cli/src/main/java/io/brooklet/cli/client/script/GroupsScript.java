package io.brooklet.cli.client.script;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.cli.client.ClusterConnection;
import io.brooklet.cli.client.GroupDetails;
import io.brooklet.cli.client.GroupOffsets;
import io.brooklet.cli.client.GroupOperations;
import io.brooklet.cli.client.command.OptionValues;
import io.brooklet.cli.text.StandardStreams;
import io.brooklet.wire.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The replacement for {@code kafka-consumer-groups.sh}. */
@Command(
        name = "kafka-consumer-groups",
        description = "Lists, describes, resets and deletes consumer groups, as Kafka's script does.")
public final class GroupsScript extends KafkaScript {
    private static final List<GroupType> TYPES = List.of(GroupType.CLASSIC, GroupType.CONSUMER);

    @Option(names = "--list")
    boolean list;

    @Option(names = "--describe")
    boolean describe;

    @Option(names = "--reset-offsets")
    boolean reset;

    @Option(names = "--delete")
    boolean delete;

    @Option(names = "--delete-offsets", description = "Delete one group's offsets in --topic.")
    boolean deleteOffsets;

    @Option(names = "--validate-regex", paramLabel = "REGEX", description = "Check a subscription's RE2 pattern.")
    @Nullable
    String regex;

    @Option(names = "--group", paramLabel = "GROUP")
    List<String> named = new ArrayList<>();

    @Option(names = "--all-groups")
    boolean allGroups;

    @Option(names = "--offsets")
    boolean offsets;

    @Option(names = "--members")
    boolean members;

    @Option(
            names = "--state",
            arity = "0..1",
            paramLabel = "STATE,STATE",
            description = "Show the state, or list only these.")
    @Nullable
    String states;

    @Option(names = "--type", arity = "0..1", paramLabel = "TYPE,TYPE", description = "List the types, or only these.")
    @Nullable
    String types;

    @Option(names = "--verbose", description = "Add epochs and assignments to --describe.")
    boolean verbose;

    @Option(names = "--topic", paramLabel = "NAME[:P,P]")
    List<String> topics = new ArrayList<>();

    @Option(names = "--all-topics")
    boolean allTopics;

    @Mixin
    OffsetTarget target = new OffsetTarget();

    @Option(names = "--execute")
    boolean execute;

    @Option(names = "--dry-run")
    boolean dryRun;

    @Option(names = "--export", description = "Print the new offsets as CSV.")
    boolean export;

    @Option(names = "--timeout", paramLabel = "MS", description = "How long to wait for the broker.")
    @Nullable
    Integer timeoutMs;

    public GroupsScript(StandardStreams streams) {
        super(streams);
    }

    @Override
    void run() {
        checkAction();
        checkViews();
        if (regex != null) {
            validate(regex);
            return;
        }
        Map<String, Set<Integer>> partitions = new TreeMap<>(OptionValues.partitions(topics));
        Map<String, String> settings = settings();
        if (timeoutMs != null) {
            settings.put(API_TIMEOUT_SETTING, timeoutMs.toString());
        }
        try (ClusterConnection connection = connect(settings)) {
            var groups = new GroupOperations(connection);
            if (list) {
                list(groups);
                return;
            }
            var ids = new TreeSet<>(
                    allGroups
                            ? consumerGroups(groups).map(GroupListing::groupId).toList()
                            : named);
            if (delete) {
                delete(groups, ids);
            } else if (deleteOffsets) {
                deleteOffsets(connection, groups.describe(ids.first()), partitions);
            } else if (reset) {
                reset(connection, ids, partitions);
            } else {
                forEach(ids, id -> describe(connection, groups.describe(id)));
            }
        }
    }

    private void checkAction() {
        requireOneOf(
                "--list, --describe, --reset-offsets, --delete, --delete-offsets and --validate-regex",
                list,
                describe,
                reset,
                delete,
                deleteOffsets,
                regex != null);
        if (list) {
            require(named.isEmpty(), "--list does not go with --group: use --describe.");
        } else if (regex == null) {
            requireOneOf("--group and --all-groups", !named.isEmpty(), allGroups);
        }
        require(
                reset || deleteOffsets || topics.isEmpty(),
                "--topic goes only with --reset-offsets and --delete-offsets.");
        if (deleteOffsets) {
            require(named.size() == 1 && !topics.isEmpty(), "--delete-offsets needs one --group, and --topic.");
        }
        // Kafka ignores --dry-run here, and deletes.
        require(!(dryRun && (delete || deleteOffsets)), "--dry-run goes only with --reset-offsets.");
        if (reset) {
            checkReset();
        }
    }

    private void checkReset() {
        require(!(execute && dryRun), "Choose one of --execute and --dry-run.");
        target.check();
        if (target.path == null) {
            requireOneOf("--topic and --all-topics", !topics.isEmpty(), allTopics);
        } else if (!topics.isEmpty()) {
            output.notice("--topic has no effect, here or in Kafka: the file names the partitions.");
        }
    }

    private void checkViews() {
        require(
                Stream.of(offsets, members, states != null)
                                .filter(given -> given)
                                .count()
                        <= 1,
                "Choose one of --offsets, --members and --state.");
        require(
                describe || !(offsets || members || verbose),
                "--offsets, --members and --verbose go only with --describe.");
        require(list || types == null, "--type goes only with --list.");
        require(
                list || states == null || (describe && states.isEmpty()),
                "--state goes with --list, or without a value with --describe.");
    }

    private void validate(String pattern) {
        try {
            com.google.re2j.Pattern.compile(pattern);
            print("The regular expression `" + pattern + "` is valid.");
        } catch (com.google.re2j.PatternSyntaxException e) {
            print("The regular expression `" + pattern + "` is invalid: " + e.getDescription() + ".");
        }
    }

    private static Stream<GroupListing> consumerGroups(GroupOperations groups) {
        return groups.list().stream()
                .filter(each -> TYPES.contains(GroupOperations.typeOf(each))
                        && Set.of("", "consumer").contains(each.protocol()));
    }

    private void list(GroupOperations groups) {
        Predicate<Object> hasState = choice("--state", states, GroupState.groupStatesForType(GroupType.CONSUMER));
        Predicate<Object> hasType = choice("--type", types, TYPES);
        List<GroupListing> found = consumerGroups(groups)
                .filter(each -> hasState.test(each.groupState().orElse(GroupState.UNKNOWN))
                        && hasType.test(GroupOperations.typeOf(each)))
                .toList();
        if (states == null && types == null) {
            found.forEach(each -> print(each.groupId()));
            return;
        }
        var table = new ColumnTable("GROUP:25 TYPE:20 STATE")
                .showIf(types != null, "TYPE")
                .showIf(states != null, "STATE");
        found.forEach(each -> table.add(
                each.groupId(), GroupOperations.typeOf(each), each.groupState().orElse(null)));
        table.lines().forEach(this::print);
    }

    /** Reads a list of states or types, in any case. An empty one chooses all. */
    private static Predicate<Object> choice(String option, @Nullable String list, Collection<?> possible) {
        var known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        possible.forEach(each -> known.add(each.toString()));
        var chosen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Stream.of(requireNonNullElse(list, "").split("[\\s,]+"))
                .filter(each -> !each.isEmpty())
                .forEach(chosen::add);
        require(known.containsAll(chosen), option + " takes only " + String.join(", ", known) + ".");
        return each -> chosen.isEmpty() || chosen.contains(each.toString());
    }

    private void delete(GroupOperations groups, Set<String> ids) {
        var deleted = new ArrayList<String>();
        forEach(ids, id -> {
            groups.delete(groups.describe(id).id());
            deleted.add("'" + id + "'");
        });
        if (deleted.size() == ids.size()) {
            print("Deletion of requested consumer groups (" + String.join(", ", deleted) + ") was successful.");
        } else if (!deleted.isEmpty()) {
            print("These consumer groups were deleted successfully: " + String.join(", ", deleted));
        }
    }

    private void deleteOffsets(ClusterConnection connection, GroupDetails group, Map<String, Set<Integer>> partitions) {
        var groupOffsets = new GroupOffsets(connection, group);
        var table = new ColumnTable("TOPIC:15 PARTITION:10 STATUS");
        var done = new HashSet<String>();
        forEach(partitions.keySet(), topic -> {
            groupOffsets
                    .delete(topic, requireNonNull(partitions.get(topic)))
                    .forEach(each -> table.add(topic, each.partition(), "Successful"));
            done.add(topic);
        });
        if (done.size() == partitions.size()) {
            print("Request succeeded for deleting offsets from group " + group.id() + ".");
        }
        if (table.hasRows()) {
            print(table);
        }
    }

    /** Resets every group before printing, so that a closed pipe cannot stop the work half way. */
    private void reset(ClusterConnection connection, Set<String> ids, Map<String, Set<Integer>> partitions) {
        boolean isOnlyGroup = named.size() == 1;
        var plans = new TreeMap<String, List<GroupOffsets.Reset>>();
        forEach(ids, id -> {
            GroupDetails group = new GroupOperations(connection).find(id).orElseGet(() -> GroupDetails.absent(id));
            GroupOperations.requireEmpty(group);
            var groupOffsets = new GroupOffsets(connection, group);
            List<GroupOffsets.Reset> resets = target.plan(id, isOnlyGroup, groupOffsets, partitions);
            if (resets.isEmpty()) {
                output.notice("The group " + Printable.of(id) + " has no offsets to move: name a topic with --topic.");
            } else if (execute) {
                groupOffsets.apply(resets);
            }
            plans.put(id, resets);
        });
        if (plans.isEmpty() && !ids.isEmpty()) {
            return;
        }
        if (!execute && !dryRun) {
            output.notice("Nothing was changed: add --execute.");
        }
        if (export) {
            plans.forEach(
                    (id, resets) -> resets.forEach(change -> print(OffsetsFile.row(isOnlyGroup ? null : id, change))));
            print("");
        } else {
            var table = new ColumnTable("GROUP:15 TOPIC:15 PARTITION:10 NEW-OFFSET");
            plans.forEach((id, resets) -> resets.forEach(change ->
                    table.add(id, change.partition().topic(), change.partition().partition(), change.to())));
            print(table);
        }
    }

    private void describe(ClusterConnection connection, GroupDetails group) {
        if (group.members().isEmpty()) {
            printError("Consumer group '" + group.id() + "' has no active members.");
        }
        var tables = new GroupTables(verbose);
        if (members || states != null) {
            ConsumerGroupDescription description = new GroupOperations(connection).describeConsumerGroup(group.id());
            print(members ? tables.members(description) : tables.state(description));
            return;
        }
        ColumnTable table = tables.offsets(group, new GroupOffsets(connection, group));
        if (table.hasRows()) {
            print(table);
        }
    }

    private void print(ColumnTable table) {
        print("");
        table.lines().forEach(this::print);
    }
}
