package io.brooklet.compat.matrix.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.AlterConfigsResult;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeTopicsResult;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** The steps that need an admin client. */
record AdminCalls(AdminClient admin, Step step, String topic) {
    static List<?> call(Step step) throws Exception {
        try (AdminClient admin = AdminClient.create(step.settings())) {
            return new AdminCalls(admin, step, step.get("topic")).results();
        }
    }

    private List<?> results() throws Exception {
        return switch (step.get("do")) {
            case "describe" -> List.of(describe().partitions().size());
            case "setting" ->
                List.of(admin.describeConfigs(List.of(resource()))
                        .all()
                        .get()
                        .get(resource())
                        .get(step.get("name"))
                        .value());
            case "groups" -> groups();
            case "acls" -> acls();
            default -> {
                change().get();
                yield List.of();
            }
        };
    }

    private KafkaFuture<Void> change() throws Exception {
        return switch (step.get("do")) {
            case "create" ->
                admin.createTopics(List.of(new NewTopic(topic, step.number("partitions"), (short) 1)
                                .configs(Map.of(step.get("name"), step.get("value")))))
                        .all();
            case "grow" ->
                admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(step.number("partitions"))))
                        .all();
            case "remove" -> admin.deleteTopics(List.of(topic)).all();
            case "configure" -> configure().all();
            case "truncate" ->
                admin.deleteRecords(Map.of(
                                new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(step.number("offset"))))
                        .all();
            case "allow" -> admin.createAcls(List.of(acl())).all();
            default -> throw new IllegalArgumentException("There is no verb " + step.get("do") + ".");
        };
    }

    private TopicDescription describe() throws Exception {
        var described = (KafkaFuture<?>) DescribeTopicsResult.class
                .getMethod(Release.isAtLeast(3, 1) ? "allTopicNames" : "all")
                .invoke(admin.describeTopics(List.of(topic)));
        return (TopicDescription) ((Map<?, ?>) described.get()).get(topic);
    }

    private AlterConfigsResult configure() throws Exception {
        var entry = new ConfigEntry(step.get("name"), step.get("value"));
        if (Release.isAtLeast(2, 3)) {
            return admin.incrementalAlterConfigs(
                    Map.of(resource(), List.of(new AlterConfigOp(entry, AlterConfigOp.OpType.SET))));
        }
        return (AlterConfigsResult) AdminClient.class
                .getMethod("alterConfigs", Map.class)
                .invoke(admin, Map.of(resource(), new Config(List.of(entry))));
    }

    @SuppressWarnings("removal") // The call that replaces it is new in 4.1.
    private List<String> groups() throws Exception {
        Release.require(2, 0);
        List<String> groups = new ArrayList<>();
        for (var group : admin.listConsumerGroups().all().get()) {
            groups.add(group.groupId());
        }
        return groups;
    }

    private List<String> acls() throws Exception {
        String resourceOf = Release.isAtLeast(2, 0) ? "pattern" : "resource";
        List<String> principals = new ArrayList<>();
        for (AclBinding acl : admin.describeAcls(AclBindingFilter.ANY).values().get()) {
            Object resource = AclBinding.class.getMethod(resourceOf).invoke(acl);
            if (resource.getClass().getMethod("name").invoke(resource).equals(topic)) {
                principals.add(acl.entry().principal());
            }
        }
        return principals;
    }

    private AclBinding acl() throws Exception {
        var entry = new AccessControlEntry(step.get("principal"), "*", AclOperation.READ, AclPermissionType.ALLOW);
        if (Release.isAtLeast(2, 0)) {
            return new AclBinding(new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL), entry);
        }
        return AclBinding.class
                .getConstructor(Resource.class, AccessControlEntry.class)
                .newInstance(new Resource(ResourceType.TOPIC, topic), entry);
    }

    private ConfigResource resource() {
        return new ConfigResource(ConfigResource.Type.TOPIC, topic);
    }
}
