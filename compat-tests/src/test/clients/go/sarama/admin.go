package main

import (
	"context"

	"clients/script"

	"github.com/IBM/sarama"
)

func newAdmin(ctx context.Context, step script.Step, first sarama.KafkaVersion) sarama.ClusterAdmin {
	since(first)
	return script.Must(sarama.NewClusterAdminFromClient(newClient(ctx, step)))
}

func settings(step script.Step) map[string]*string {
	return map[string]*string{step["name"]: new(step["value"])}
}

func create(ctx context.Context, step script.Step) {
	topic := &sarama.TopicDetail{
		NumPartitions: int32(step.Number("partitions")), ReplicationFactor: 1, ConfigEntries: settings(step),
	}
	script.Check(newAdmin(ctx, step, sarama.V0_10_1_0).CreateTopic(step["topic"], topic, false))
}

func describe(ctx context.Context, step script.Step) {
	step.Saw(len(script.Must(newClient(ctx, step).Partitions(step["topic"]))))
}

func grow(ctx context.Context, step script.Step) {
	admin := newAdmin(ctx, step, sarama.V1_0_0_0)
	script.Check(admin.CreatePartitions(step["topic"], int32(step.Number("partitions")), nil, false))
}

func remove(ctx context.Context, step script.Step) {
	script.Check(newAdmin(ctx, step, sarama.V0_10_1_0).DeleteTopic(step["topic"]))
}

func setting(ctx context.Context, step script.Step) {
	resource := sarama.ConfigResource{Type: sarama.TopicResource, Name: step["topic"], ConfigNames: []string{step["name"]}}
	for _, entry := range script.Must(newAdmin(ctx, step, sarama.V0_11_0_0).DescribeConfig(resource)) {
		step.Saw(entry.Value)
	}
}

func configure(ctx context.Context, step script.Step) {
	admin := newAdmin(ctx, step, sarama.V0_11_0_0)
	script.Check(admin.AlterConfig(sarama.TopicResource, step["topic"], settings(step), false))
}

func truncate(ctx context.Context, step script.Step) {
	admin := newAdmin(ctx, step, sarama.V0_11_0_0)
	script.Check(admin.DeleteRecords(step["topic"], map[int32]int64{0: step.Number("offset")}))
}

func groups(ctx context.Context, step script.Step) {
	for group := range script.Must(newAdmin(ctx, step, sarama.V0_10_0_0).ListConsumerGroups()) {
		step.Saw(group)
	}
}

func allow(ctx context.Context, step script.Step) {
	topic := sarama.Resource{
		ResourceType: sarama.AclResourceTopic, ResourceName: step["topic"], ResourcePatternType: sarama.AclPatternLiteral,
	}
	acl := sarama.Acl{
		Principal: step["principal"], Host: "*", Operation: sarama.AclOperationRead, PermissionType: sarama.AclPermissionAllow,
	}
	script.Check(newAdmin(ctx, step, sarama.V0_11_0_0).CreateACL(topic, acl))
}

func acls(ctx context.Context, step script.Step) {
	filter := sarama.AclFilter{
		ResourceType: sarama.AclResourceTopic, ResourceName: new(step["topic"]),
		ResourcePatternTypeFilter: sarama.AclPatternLiteral,
		Operation:                 sarama.AclOperationAny, PermissionType: sarama.AclPermissionAny,
	}
	for _, resource := range script.Must(newAdmin(ctx, step, sarama.V0_11_0_0).ListAcls(filter)) {
		for _, acl := range resource.Acls {
			step.Saw(acl.Principal)
		}
	}
}
