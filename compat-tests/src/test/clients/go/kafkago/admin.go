package main

import (
	"context"

	"clients/script"

	"github.com/segmentio/kafka-go"
)

func newClient(ctx context.Context, step script.Step) *kafka.Client {
	return &kafka.Client{Addr: kafka.TCP(step["address"]), Transport: newTransport(ctx, step)}
}

func create(ctx context.Context, step script.Step) {
	request := &kafka.CreateTopicsRequest{Topics: []kafka.TopicConfig{{
		Topic: step["topic"], NumPartitions: int(step.Number("partitions")), ReplicationFactor: 1,
		ConfigEntries: []kafka.ConfigEntry{{ConfigName: step["name"], ConfigValue: step["value"]}},
	}}}
	script.Check(script.Must(newClient(ctx, step).CreateTopics(ctx, request)).Errors[step["topic"]])
}

func describe(ctx context.Context, step script.Step) {
	request := &kafka.MetadataRequest{Topics: []string{step["topic"]}}
	step.Saw(len(script.Must(newClient(ctx, step).Metadata(ctx, request)).Topics[0].Partitions))
}

func grow(ctx context.Context, step script.Step) {
	request := &kafka.CreatePartitionsRequest{
		Topics: []kafka.TopicPartitionsConfig{{Name: step["topic"], Count: int32(step.Number("partitions"))}},
	}
	script.Check(script.Must(newClient(ctx, step).CreatePartitions(ctx, request)).Errors[step["topic"]])
}

func remove(ctx context.Context, step script.Step) {
	request := &kafka.DeleteTopicsRequest{Topics: []string{step["topic"]}}
	script.Check(script.Must(newClient(ctx, step).DeleteTopics(ctx, request)).Errors[step["topic"]])
}

func setting(ctx context.Context, step script.Step) {
	request := &kafka.DescribeConfigsRequest{Resources: []kafka.DescribeConfigRequestResource{{
		ResourceType: kafka.ResourceTypeTopic, ResourceName: step["topic"], ConfigNames: []string{step["name"]},
	}}}
	for _, entry := range script.Must(newClient(ctx, step).DescribeConfigs(ctx, request)).Resources[0].ConfigEntries {
		step.Saw(entry.ConfigValue)
	}
}

func configure(ctx context.Context, step script.Step) {
	request := &kafka.IncrementalAlterConfigsRequest{Resources: []kafka.IncrementalAlterConfigsRequestResource{{
		ResourceType: kafka.ResourceTypeTopic, ResourceName: step["topic"],
		Configs: []kafka.IncrementalAlterConfigsRequestConfig{{Name: step["name"], Value: step["value"]}},
	}}}
	script.Check(script.Must(newClient(ctx, step).IncrementalAlterConfigs(ctx, request)).Resources[0].Error)
}

func groups(ctx context.Context, step script.Step) {
	for _, group := range script.Must(newClient(ctx, step).ListGroups(ctx, &kafka.ListGroupsRequest{})).Groups {
		step.Saw(group.GroupID)
	}
}

func allow(ctx context.Context, step script.Step) {
	request := &kafka.CreateACLsRequest{ACLs: []kafka.ACLEntry{{
		ResourceType: kafka.ResourceTypeTopic, ResourceName: step["topic"], ResourcePatternType: kafka.PatternTypeLiteral,
		Principal: step["principal"], Host: "*",
		Operation: kafka.ACLOperationTypeRead, PermissionType: kafka.ACLPermissionTypeAllow,
	}}}
	script.Check(script.Must(newClient(ctx, step).CreateACLs(ctx, request)).Errors[0])
}

func acls(ctx context.Context, step script.Step) {
	request := &kafka.DescribeACLsRequest{Filter: kafka.ACLFilter{
		ResourceTypeFilter: kafka.ResourceTypeTopic, ResourceNameFilter: step["topic"],
		ResourcePatternTypeFilter: kafka.PatternTypeLiteral,
		Operation:                 kafka.ACLOperationTypeAny, PermissionType: kafka.ACLPermissionTypeAny,
	}}
	for _, resource := range script.Must(newClient(ctx, step).DescribeACLs(ctx, request)).Resources {
		for _, acl := range resource.ACLs {
			step.Saw(acl.Principal)
		}
	}
}
