package tests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"brooklet.invalid/brooklet"
)

// client is one of Brooklet's client commands.
func client(ctx context.Context, kafka *brooklet.Brooklet, words string) *exec.Cmd {
	args := append(strings.Fields(words), "-b", kafka.BootstrapServers)
	return exec.CommandContext(ctx, cmp.Or(os.Getenv("BROOKLET"), "brooklet"), args...)
}

func testFindings(t *testing.T, kafka *brooklet.Brooklet) {
	kafka.AssertNoFindings()
	kafka.Inject(brooklet.LoseReply().API("Produce").Times(1))
	produce := client(context.Background(), kafka, "produce orders --partition 1 --command-property enable.idempotence=false")
	produce.Stdin = strings.NewReader("tea")
	equal(t, produce.Run(), nil)

	finding := kafka.Findings()[0]

	equal(t, []any{finding.Kind, finding.Topic, *finding.Partition, finding.Group}, []any{"duplicate-write", "orders", 1, ""})
	equal(t, len(kafka.Suspicions()), 0)
	contains(t, failure(t, func(test testing.TB) { kafka.For(test).AssertNoFindings() }), "duplicate-write")
}

func testKillPoint(t *testing.T, kafka *brooklet.Brooklet) {
	kafka.StartChaos(1, brooklet.WithKinds("consumer-kill"), brooklet.WithIntensity("light"))
	consumer := kafka.RunConsumer("billing", func(ctx context.Context) error {
		return client(ctx, kafka, "consume orders --group billing").Run()
	})

	for sent := 0; sent < 20 && consumer.Kills() == 0; sent++ {
		kafka.Write("orders", "ada", "tea")
		kafka.AwaitCommitted("billing")
	}
	kafka.AwaitAssigned("billing")

	consumer.Stop()
	equal(t, consumer.Kills(), 1)
	equal(t, *kafka.Chaos().Seed, 1)
	kafka.StopChaos()
	equal(t, kafka.Chaos().Seed, nil)
}

// erringTest passes on the messages of Errorf, in place of failing the real test.
type erringTest struct {
	testing.TB
	messages chan string
}

func (e erringTest) Errorf(format string, args ...any) { e.messages <- fmt.Sprintf(format, args...) }

func testFailedConsumer(t *testing.T, kafka *brooklet.Brooklet) {
	test := erringTest{t, make(chan string, 1)}

	kafka.For(test).RunConsumer("billing", func(context.Context) error { return errors.New("no tea") })

	contains(t, <-test.messages, `"billing" failed: no tea`)
}
