package main

import (
	"context"

	"clients/script"

	"github.com/IBM/sarama"
)

func send(producer sarama.SyncProducer, step script.Step, value string) {
	message := &sarama.ProducerMessage{
		Topic: step["topic"], Key: sarama.StringEncoder(step["key"]), Value: sarama.StringEncoder(value),
	}
	if step.Has("trace") {
		since(sarama.V0_11_0_0)
		message.Headers = []sarama.RecordHeader{{Key: []byte("trace"), Value: []byte(step["trace"])}}
	}
	_, _, err := producer.SendMessage(message)
	script.Check(err)
}

func produce(ctx context.Context, step script.Step) {
	producer := script.Must(sarama.NewSyncProducerFromClient(newClient(ctx, step)))
	defer producer.Close()
	for _, value := range step.Values() {
		send(producer, step, value)
	}
}

func transact(ctx context.Context, step script.Step) {
	producer := script.Must(sarama.NewSyncProducerFromClient(newClient(ctx, step)))
	defer producer.Close()
	offset := int64(1)
	for _, value := range step.Values() {
		script.Check(producer.BeginTxn())
		send(producer, step, value)
		offsets := map[string][]*sarama.PartitionOffsetMetadata{step["source"]: {{Offset: offset}}}
		script.Check(producer.AddOffsetsToTxn(offsets, step["group"]))
		if value == "aborted" {
			script.Check(producer.AbortTxn())
		} else {
			script.Check(producer.CommitTxn())
			offset++
		}
	}
}

func show(step script.Step, message *sarama.ConsumerMessage) {
	var headers []string
	for _, header := range message.Headers {
		headers = append(headers, string(header.Key)+"="+string(header.Value))
	}
	step.SawRecord(message.Partition, message.Offset, message.Key, message.Value, headers)
}

func consume(ctx context.Context, step script.Step) {
	consumer := script.Must(sarama.NewConsumerFromClient(newClient(ctx, step)))
	partition := script.Must(consumer.ConsumePartition(step["topic"], 0, sarama.OffsetOldest))
	defer partition.Close()
	for range step.Number("count") {
		select {
		case message := <-partition.Messages():
			show(step, message)
		case err := <-partition.Errors():
			panic(err)
		case <-ctx.Done():
			panic(ctx.Err())
		}
	}
}

// Marks the records of every claim as read, and passes them on.
type member chan *sarama.ConsumerMessage

func (member) Setup(sarama.ConsumerGroupSession) error   { return nil }
func (member) Cleanup(sarama.ConsumerGroupSession) error { return nil }

func (m member) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for message := range claim.Messages() {
		session.MarkMessage(message, "")
		m <- message
	}
	return nil
}

// The session commits its marks as it ends.
func join(ctx context.Context, step script.Step) {
	if step.Has("groupProtocol") {
		panic(script.Lacks("only the classic protocol"))
	}
	since(sarama.V0_10_2_0)
	group := script.Must(sarama.NewConsumerGroupFromClient(step["group"], newClient(ctx, step)))
	defer group.Close()
	session, end := context.WithCancel(ctx)
	defer end()
	messages, ended := make(member, 100), make(chan error, 1)
	go func() { ended <- group.Consume(session, []string{step["topic"]}, messages) }()
	for range step.Number("count") {
		select {
		case message := <-messages:
			show(step, message)
		case err := <-ended:
			script.Check(err)
			panic("the session ended early")
		}
	}
	end()
	script.Check(<-ended)
}

func lookup(ctx context.Context, step script.Step) {
	since(sarama.V0_10_1_0)
	step.Saw(script.Must(newClient(ctx, step).GetOffset(step["topic"], 0, step.Number("time"))))
}
