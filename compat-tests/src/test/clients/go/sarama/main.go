// Drives sarama. Built with sarama-1.38.mod, it drives that release from before the move to IBM.
package main

import (
	"context"
	"flag"
	"time"

	"clients/script"

	"github.com/IBM/sarama"
	"github.com/xdg-go/scram"
)

var release = flag.String("release", sarama.DefaultVersion.String(), "the Kafka release for Config.Version")

func main() {
	flag.Parse()
	script.Follow(map[string]script.Verb{
		"version": version, "produce": produce, "transact": transact, "consume": consume, "join": join,
		"lookup": lookup, "create": create, "describe": describe, "grow": grow, "remove": remove,
		"setting": setting, "configure": configure, "truncate": truncate, "groups": groups,
		"allow": allow, "acls": acls,
	})
}

func version(_ context.Context, step script.Step) {
	step.Saw(script.Version("github.com/IBM/sarama") + " as " + *release)
}

// Ends the step if Config.Version is older than a feature.
func since(first sarama.KafkaVersion) {
	if !script.Must(sarama.ParseKafkaVersion(*release)).IsAtLeast(first) {
		panic(script.Lacks("Config.Version is below " + first.String()))
	}
}

func newConfig(step script.Step) *sarama.Config {
	config := sarama.NewConfig()
	config.Version = script.Must(sarama.ParseKafkaVersion(*release))
	config.Producer.Return.Successes = true
	config.Consumer.Return.Errors = true
	config.Consumer.MaxWaitTime = 20 * time.Millisecond
	config.Consumer.Offsets.Initial = sarama.OffsetOldest
	if step.Has("codec") {
		script.Check(config.Producer.Compression.UnmarshalText([]byte(step["codec"])))
	}
	if step.Has("idempotent") || step.Has("transactionalId") {
		config.Producer.Idempotent = true
		config.Producer.RequiredAcks = sarama.WaitForAll
		config.Producer.Transaction.ID = step["transactionalId"]
		config.Net.MaxOpenRequests = 1
	}
	if step.Has("isolation") {
		config.Consumer.IsolationLevel = sarama.ReadCommitted
	}
	config.Net.TLS.Config = step.TLS()
	config.Net.TLS.Enable = config.Net.TLS.Config != nil
	if step.Has("mechanism") {
		logIn(config, step)
	}
	return config
}

func logIn(config *sarama.Config, step script.Step) {
	if step.Has("token") {
		since(sarama.V1_0_0_0)
	}
	sasl := &config.Net.SASL
	sasl.Enable = true
	sasl.Mechanism = sarama.SASLMechanism(step["mechanism"])
	sasl.User, sasl.Password = step["user"], step["password"]
	sasl.TokenProvider = givenToken(step["token"])
	hash := map[string]scram.HashGeneratorFcn{"SCRAM-SHA-256": scram.SHA256, "SCRAM-SHA-512": scram.SHA512}
	sasl.SCRAMClientGeneratorFunc = func() sarama.SCRAMClient { return &scramClient{hash: hash[step["mechanism"]]} }
}

type givenToken string

func (t givenToken) Token() (*sarama.AccessToken, error) {
	return &sarama.AccessToken{Token: string(t)}, nil
}

type scramClient struct {
	*scram.ClientConversation
	hash scram.HashGeneratorFcn
}

func (c *scramClient) Begin(user, password, actAs string) error {
	client, err := c.hash.NewClient(user, password, actAs)
	if err == nil {
		c.ClientConversation = client.NewConversation()
	}
	return err
}

// The client closes when the step ends. What sarama refuses to be set up for, it lacks.
func newClient(ctx context.Context, step script.Step) sarama.Client {
	config := newConfig(step)
	if err := config.Validate(); err != nil {
		panic(script.Lacks(err.Error()))
	}
	client := script.Must(sarama.NewClient([]string{step["address"]}, config))
	context.AfterFunc(ctx, func() { client.Close() })
	return client
}
