// Command onetest is the benchmark's small test with franz-go. It takes an address and topic names, and prints each test's milliseconds.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

func runOneTest(address, name string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	producer, err := kgo.NewClient(kgo.SeedBrokers(address), kgo.AllowAutoTopicCreation())
	if err != nil {
		return err
	}
	err = producer.ProduceSync(ctx, &kgo.Record{Topic: name, Value: make([]byte, 100)}).FirstErr()
	producer.Close()
	if err != nil {
		return err
	}
	consumer, err := kgo.NewClient(kgo.SeedBrokers(address), kgo.ConsumerGroup(name), kgo.ConsumeTopics(name))
	if err != nil {
		return err
	}
	defer consumer.Close()
	if fetches := consumer.PollFetches(ctx); fetches.NumRecords() != 1 {
		return fmt.Errorf("the record of %s was not read: %v", name, fetches.Err())
	}
	return consumer.CommitUncommittedOffsets(ctx)
}

func main() {
	for _, topic := range os.Args[2:] {
		start := time.Now()
		if err := runOneTest(os.Args[1], topic); err != nil {
			log.Fatal(err)
		}
		fmt.Println(time.Since(start).Seconds() * 1000)
	}
}
