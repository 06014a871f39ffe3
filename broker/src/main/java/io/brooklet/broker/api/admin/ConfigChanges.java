package io.brooklet.broker.api.admin;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.request.DuplicateNames;
import io.brooklet.broker.security.ClientAuthorization;
import io.brooklet.broker.security.OpenListeners;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.Cordon;
import io.brooklet.broker.settings.Feature;
import io.brooklet.broker.settings.GroupConfig;
import io.brooklet.broker.settings.GroupSetting;
import io.brooklet.broker.settings.Setting;
import io.brooklet.broker.settings.SettingWarnings;
import io.brooklet.broker.settings.TopicSetting;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.broker.settings.ValueType;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicNames;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Validates and applies the changes of AlterConfigs and IncrementalAlterConfigs. Each resource's changes are atomic.
 */
public record ConfigChanges(Controller controller, BrokerSettings settings, OpenListeners listeners) {
    static final byte SET = 0;
    static final byte DELETE = 1;

    private static final Logger LOG = LoggerFactory.getLogger(ConfigChanges.class);
    private static final byte APPEND = 2;
    private static final byte SUBTRACT = 3;

    record Edit(String name, byte operation, @Nullable String value) {}

    /** A topic, a group or a broker, and what to do to its settings. */
    record Target(byte type, String name, List<Edit> edits) {
        private List<Object> key() {
            return List.of(type, name);
        }
    }

    /** Makes one API's response for one resource. */
    interface Report<R> {
        R of(ErrorCode error, @Nullable String message, byte type, String name);
    }

    /**
     * With {@code fromNothing}, the edits replace all of a resource's settings instead of changing the current ones.
     */
    <R> CompletableFuture<List<R>> apply(
            ClientAuthorization access,
            List<Target> targets,
            boolean fromNothing,
            boolean validateOnly,
            Report<R> report) {
        return decide(access, targets, fromNothing, validateOnly)
                .thenApply(results -> IntStream.range(0, targets.size())
                        .mapToObj(i -> report.of(
                                results.get(i).errorCode(),
                                results.get(i).errorMessage(),
                                targets.get(i).type,
                                targets.get(i).name))
                        .toList());
    }

    private CompletableFuture<List<Result<Map<String, String>>>> decide(
            ClientAuthorization access, List<Target> targets, boolean fromNothing, boolean validateOnly) {
        Set<List<Object>> repeated =
                DuplicateNames.among(targets.stream().map(Target::key).toList());
        return controller.each(targets, (machine, step, target) -> {
            if (repeated.contains(target.key())
                    || !DuplicateNames.among(
                                    target.edits.stream().map(Edit::name).toList())
                            .isEmpty()) {
                return DuplicateNames.refusal();
            }
            for (Edit edit : target.edits) {
                if (edit.value == null && edit.operation != DELETE) {
                    return Result.failed(ErrorCode.INVALID_REQUEST, Printable.of(edit.name) + " has no value.");
                }
            }
            ErrorCode authorization =
                    ConfigAuthorization.to(AclOperation.ALTER_CONFIGS, target.type, target.name, access);
            if (authorization != ErrorCode.NONE) {
                return ClientAuthorization.refusal(authorization);
            }
            if (target.edits.stream().anyMatch(edit -> edit.operation < SET || edit.operation > SUBTRACT)) {
                return Result.failed(ErrorCode.INVALID_REQUEST, "A setting has an unknown operation.");
            }
            return switch (target.type) {
                case DescribeConfigsHandler.TOPIC -> alterTopic(machine, step, target, fromNothing, validateOnly);
                case DescribeConfigsHandler.BROKER_LOGGER -> alterLoggers(target, fromNothing, validateOnly);
                case DescribeConfigsHandler.BROKER -> {
                    if (!fromNothing && isCordonOfNode(machine, target)) {
                        yield alterCordon(machine, step, target, validateOnly);
                    }
                    Result<Map<String, String>> result = editBroker(
                            fromNothing ? Map.of() : machine.settingsOfBroker(settings.storedNameOf(target.name)),
                            target,
                            fromNothing);
                    if (result instanceof Result.Ok<Map<String, String>> valid && !validateOnly) {
                        machine.configureBroker(step, settings.storedNameOf(target.name), valid.value());
                        SettingWarnings.ofRunningBroker(valid.value(), settings)
                                .forEach(warning -> LOG.warn("{}.", warning));
                    }
                    yield result;
                }
                case DescribeConfigsHandler.GROUP -> {
                    Result<Map<String, String>> result =
                            editGroup(fromNothing ? Map.of() : machine.settingsOfGroup(target.name), target);
                    if (result instanceof Result.Ok<Map<String, String>> valid && !validateOnly) {
                        machine.configureGroup(step, target.name, valid.value());
                        SettingWarnings.ofGroup(valid.value())
                                .forEach(warning -> LOG.warn("On group {}, {}.", Printable.of(target.name), warning));
                    }
                    yield result;
                }
                default -> Result.failed(DescribeConfigsHandler.UNKNOWN_RESOURCE);
            };
        });
    }

    /** As in Kafka, a topic that does not exist is reported only if the settings are valid. */
    private Result<Map<String, String>> alterTopic(
            MetadataStateMachine machine, Step step, Target target, boolean fromNothing, boolean validateOnly) {
        Result<Topic> found = machine.find(target.name);
        Map<String, String> stored = found.fold(Topic::settings, unknown -> Map.of());
        return editTopic(fromNothing ? Map.of() : stored, target)
                .flatMap(wanted -> TopicSettings.validateChange(stored, wanted, settings))
                .flatMap(valid -> found.map(topic -> {
                    if (!validateOnly) {
                        controller.warnOfSettings(machine.configure(step, topic, valid));
                    }
                    return valid;
                }));
    }

    private boolean isCordonOfNode(MetadataStateMachine machine, Target target) {
        return settings.isCluster()
                && target.edits.stream().map(Edit::name).toList().equals(List.of(Cordon.KEY))
                && machine.layout().nodes().keySet().stream()
                        .map(Object::toString)
                        .anyMatch(target.name::equals);
    }

    /** The node may be another, so its other settings are left as they are, and are not checked against this one's. */
    private Result<Map<String, String>> alterCordon(
            MetadataStateMachine machine, Step step, Target target, boolean validateOnly) {
        return edit(machine.settingsOfBroker(target.name), target.edits, BrokerSettings::namedByClient)
                .flatMap(wanted -> {
                    String refusal = Cordon.refusalOf(target.name, wanted.getOrDefault(Cordon.KEY, ""), settings);
                    if (refusal == null && !validateOnly) {
                        machine.configureBroker(step, target.name, wanted);
                    }
                    return refusal == null ? Result.ok(wanted) : Result.failed(ErrorCode.INVALID_REQUEST, refusal);
                });
    }

    private Result<Map<String, String>> alterLoggers(Target target, boolean fromNothing, boolean validateOnly) {
        if (fromNothing) {
            return Result.failed(
                    ErrorCode.INVALID_REQUEST, "Only IncrementalAlterConfigs can change a logger's level.");
        }
        Failure refusal = DescribeConfigsHandler.unlessThisBroker(target.name, settings);
        return Result.unless(refusal != null ? refusal : BrokerLoggers.alter(target.edits, validateOnly), Map.of());
    }

    private static Result<Map<String, String>> editTopic(Map<String, String> present, Target target) {
        Failure badName = target.name.isEmpty()
                ? new Failure(
                        ErrorCode.INVALID_REQUEST,
                        "Name a topic. The defaults for all topics are settings of the broker.")
                : TopicNames.validate(target.name);
        return edit(present, target.edits, name -> {
                    TopicSetting known = TopicSetting.named(name);
                    return known == null ? null : known.setting();
                })
                .flatMap(wanted -> Result.unless(badName, wanted));
    }

    private Result<Map<String, String>> editGroup(Map<String, String> present, Target target) {
        if (!DescribeConfigsHandler.hasGroupSettings(settings)) {
            return Result.failed(
                    ErrorCode.INVALID_REQUEST, "With this brooklet.kafka.version, groups have no settings.");
        }
        return edit(present, target.edits, GroupSetting::named)
                .flatMap(wanted -> target.name.isEmpty()
                        ? Result.failed(DescribeConfigsHandler.UNNAMED_GROUP)
                        : GroupConfig.validate(wanted, settings));
    }

    private Result<Map<String, String>> editBroker(Map<String, String> present, Target target, boolean fromNothing) {
        Failure otherBroker =
                target.name.isEmpty() ? null : DescribeConfigsHandler.unlessThisBroker(target.name, settings);
        return Result.unless(otherBroker, present)
                .flatMap(own -> edit(own, target.edits, BrokerSettings::namedByClient))
                .flatMap(wanted -> settings.validateChanges(target.name, wanted))
                .flatMap(valid -> Result.unless(refusalOfMinInSync(target, fromNothing), valid))
                .flatMap(valid -> ifListenersAllow(target, valid));
    }

    private Result<Map<String, String>> ifListenersAllow(Target target, Map<String, String> valid) {
        String refusal = listeners.refusalOf(
                settings.storedNameOf(target.name),
                target.edits.stream().map(Edit::name).toList(),
                valid);
        return refusal == null ? Result.ok(valid) : Result.failed(ErrorCode.INVALID_REQUEST, refusal);
    }

    /** Kafka keeps {@code min.insync.replicas} set for the cluster, and for no single broker. */
    private @Nullable Failure refusalOfMinInSync(Target target, boolean fromNothing) {
        String name = TopicSetting.MIN_INSYNC_REPLICAS.key();
        Optional<Edit> edit =
                target.edits.stream().filter(each -> each.name.equals(name)).findAny();
        boolean isRefused = target.name.isEmpty()
                ? edit.map(each -> each.operation == DELETE).orElse(fromNothing)
                : edit.isPresent();
        return isRefused && settings.isPinnedToCluster(name)
                ? new Failure(
                        ErrorCode.INVALID_CONFIG,
                        name + " must stay set for all brokers, and cannot be set for one, while "
                                + Feature.ELIGIBLE_LEADER_REPLICAS + " is 1.")
                : null;
    }

    private static Result<Map<String, String>> edit(
            Map<String, String> present, List<Edit> edits, Function<String, @Nullable Setting> known) {
        var wanted = new HashMap<>(present);
        for (Edit edit : edits) {
            String value = requireNonNullElse(edit.value, "");
            if (edit.operation == DELETE) {
                wanted.remove(edit.name);
            } else if (edit.operation == SET) {
                wanted.put(edit.name, value);
            } else {
                Setting setting = known.apply(edit.name);
                if (setting == null || setting.type().kind() != ValueType.Kind.LIST) {
                    return Result.failed(
                            ErrorCode.INVALID_CONFIG,
                            Printable.of(edit.name) + " is not a list, so nothing can be appended or subtracted.");
                }
                String list = wanted.getOrDefault(edit.name, requireNonNullElse(setting.defaultValue(), ""));
                wanted.put(edit.name, editList(list, value, edit.operation == APPEND));
            }
        }
        return Result.ok(wanted);
    }

    private static String editList(String list, String change, boolean append) {
        var items = new LinkedHashSet<>(ValueType.items(list));
        // As in Kafka, items are not trimmed, and only empty ones at the end are dropped.
        // The list's own rules then judge any other.
        Pattern.compile(",").splitAsStream(change).forEach(append ? items::add : items::remove);
        return String.join(",", items);
    }
}
