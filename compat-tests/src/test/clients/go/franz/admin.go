package main

import (
	"context"

	"clients/script"

	"github.com/twmb/franz-go/pkg/kadm"
)

// The client closes when the step ends.
func newAdmin(ctx context.Context, step script.Step) *kadm.Client {
	admin := kadm.NewClient(newClient(step))
	context.AfterFunc(ctx, admin.Close)
	return admin
}

func lookup(ctx context.Context, step script.Step) {
	found := script.Must(newAdmin(ctx, step).ListOffsetsAfterMilli(ctx, step.Number("time"), step["topic"]))
	script.Check(found.Error())
	step.Saw(found[step["topic"]][0].Offset)
}

func create(ctx context.Context, step script.Step) {
	settings := map[string]*string{step["name"]: new(step["value"])}
	script.Must(newAdmin(ctx, step).CreateTopic(ctx, int32(step.Number("partitions")), 1, settings, step["topic"]))
}

func describe(ctx context.Context, step script.Step) {
	step.Saw(len(script.Must(newAdmin(ctx, step).ListTopics(ctx, step["topic"]))[step["topic"]].Partitions))
}

func grow(ctx context.Context, step script.Step) {
	replies := script.Must(newAdmin(ctx, step).UpdatePartitions(ctx, int(step.Number("partitions")), step["topic"]))
	script.Check(replies.Error())
}

func remove(ctx context.Context, step script.Step) {
	script.Must(newAdmin(ctx, step).DeleteTopic(ctx, step["topic"]))
}

func setting(ctx context.Context, step script.Step) {
	for _, config := range script.Must(newAdmin(ctx, step).DescribeTopicConfigs(ctx, step["topic"]))[0].Configs {
		if config.Key == step["name"] {
			step.Saw(config.MaybeValue())
		}
	}
}

func configure(ctx context.Context, step script.Step) {
	change := []kadm.AlterConfig{{Name: step["name"], Value: new(step["value"])}}
	script.Check(script.Must(newAdmin(ctx, step).AlterTopicConfigs(ctx, change, step["topic"]))[0].Err)
}

func truncate(ctx context.Context, step script.Step) {
	var offsets kadm.Offsets
	offsets.AddOffset(step["topic"], 0, step.Number("offset"), -1)
	script.Check(script.Must(newAdmin(ctx, step).DeleteRecords(ctx, offsets)).Error())
}

func groups(ctx context.Context, step script.Step) {
	for group := range script.Must(newAdmin(ctx, step).ListGroups(ctx)) {
		step.Saw(group)
	}
}

func topicACLs(step script.Step) *kadm.ACLBuilder {
	return kadm.NewACLs().Topics(step["topic"]).ResourcePatternType(kadm.ACLPatternLiteral)
}

func allow(ctx context.Context, step script.Step) {
	acl := topicACLs(step).Allow(step["principal"]).Operations(kadm.OpRead)
	script.Check(script.Must(newAdmin(ctx, step).CreateACLs(ctx, acl))[0].Err)
}

func acls(ctx context.Context, step script.Step) {
	filter := topicACLs(step).Allow().AllowHosts().Operations()
	for _, acl := range script.Must(newAdmin(ctx, step).DescribeACLs(ctx, filter))[0].Described {
		step.Saw(acl.Principal)
	}
}
