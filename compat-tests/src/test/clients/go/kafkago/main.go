// Drives segmentio's kafka-go. Its Writer and Client negotiate versions, and its Reader has fixed, old ones.
package main

import (
	"context"
	"time"

	"clients/script"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/sasl"
	"github.com/segmentio/kafka-go/sasl/plain"
	"github.com/segmentio/kafka-go/sasl/scram"
)

func main() {
	script.Follow(map[string]script.Verb{
		"version": version, "produce": produce, "consume": consume, "join": join,
		"lookup": lookup, "create": create, "describe": describe, "grow": grow, "remove": remove,
		"setting": setting, "configure": configure, "groups": groups, "allow": allow, "acls": acls,
	})
}

func version(_ context.Context, step script.Step) {
	step.Saw(script.Version("github.com/segmentio/kafka-go"))
}

func mechanism(step script.Step) sasl.Mechanism {
	switch step["mechanism"] {
	case "":
		return nil
	case "PLAIN":
		return plain.Mechanism{Username: step["user"], Password: step["password"]}
	case "SCRAM-SHA-256":
		return script.Must(scram.Mechanism(scram.SHA256, step["user"], step["password"]))
	case "SCRAM-SHA-512":
		return script.Must(scram.Mechanism(scram.SHA512, step["user"], step["password"]))
	}
	panic(script.Lacks("no such mechanism"))
}

// Its connections close when the step ends.
func newTransport(ctx context.Context, step script.Step) *kafka.Transport {
	transport := &kafka.Transport{TLS: step.TLS(), SASL: mechanism(step)}
	context.AfterFunc(ctx, transport.CloseIdleConnections)
	return transport
}

func newDialer(step script.Step) *kafka.Dialer {
	return &kafka.Dialer{TLS: step.TLS(), SASLMechanism: mechanism(step)}
}

func produce(ctx context.Context, step script.Step) {
	if step.Has("idempotent") {
		panic(script.Lacks("it writes no producer id"))
	}
	writer := &kafka.Writer{
		Addr: kafka.TCP(step["address"]), Topic: step["topic"], Transport: newTransport(ctx, step),
		RequiredAcks: kafka.RequireAll, BatchTimeout: time.Millisecond,
	}
	defer writer.Close()
	if step.Has("codec") {
		script.Check(writer.Compression.UnmarshalText([]byte(step["codec"])))
	}
	var messages []kafka.Message
	for _, value := range step.Values() {
		message := kafka.Message{Key: []byte(step["key"]), Value: []byte(value)}
		if step.Has("trace") {
			message.Headers = []kafka.Header{{Key: "trace", Value: []byte(step["trace"])}}
		}
		messages = append(messages, message)
	}
	script.Check(writer.WriteMessages(ctx, messages...))
}

func consume(ctx context.Context, step script.Step) {
	if step.Has("isolation") {
		panic(script.Lacks("its Reader hands markers out as records, from Kafka too"))
	}
	read(ctx, step, "")
}

func join(ctx context.Context, step script.Step) {
	if step.Has("groupProtocol") {
		panic(script.Lacks("only the classic protocol"))
	}
	if step.Has("beside") {
		panic(script.Lacks("a Java leader cannot read its subscription, which claims version 1 but has the fields of 0"))
	}
	read(ctx, step, step["group"])
}

// In a group, ReadMessage commits each record.
func read(ctx context.Context, step script.Step, group string) {
	config := kafka.ReaderConfig{
		Brokers: []string{step["address"]}, Topic: step["topic"], GroupID: group,
		Dialer: newDialer(step), MaxWait: 100 * time.Millisecond,
	}
	reader := kafka.NewReader(config)
	defer reader.Close()
	for range step.Number("count") {
		message := script.Must(reader.ReadMessage(ctx))
		var headers []string
		for _, header := range message.Headers {
			headers = append(headers, header.Key+"="+string(header.Value))
		}
		step.SawRecord(int32(message.Partition), message.Offset, message.Key, message.Value, headers)
	}
}

func lookup(ctx context.Context, step script.Step) {
	connection := script.Must(newDialer(step).DialLeader(ctx, "tcp", step["address"], step["topic"], 0))
	defer connection.Close()
	step.Saw(script.Must(connection.ReadOffset(time.UnixMilli(step.Number("time")))))
}
