package orders

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

// In a checkout, the command builds Brooklet first.
const startLimit = 5 * time.Minute

// startBrooklet runs a throwaway broker until the test ends, and returns its address.
func startBrooklet(t *testing.T, topic string) string {
	t.Helper()
	readyFile := filepath.Join(t.TempDir(), "ready.json")
	broker := exec.Command(cmp.Or(os.Getenv("BROOKLET"), "brooklet"), "--ephemeral", "--port", "0",
		"--topic", topic, "--ready-file", readyFile, "--exit-with-parent")
	broker.Stderr = os.Stderr
	if err := broker.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan struct{})
	go func() {
		_ = broker.Wait()
		close(exited)
	}()
	t.Cleanup(func() {
		_ = broker.Process.Signal(syscall.SIGTERM)
		<-exited
	})

	for deadline := time.After(startLimit); ; {
		var ready struct{ BootstrapServers string }
		if text, err := os.ReadFile(readyFile); err == nil && json.Unmarshal(text, &ready) == nil {
			return ready.BootstrapServers
		}
		select {
		case <-exited:
			t.Fatal("Brooklet has stopped: see its output.")
		case <-deadline:
			t.Fatal("Brooklet did not start in time.")
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func TestAnOrderReachesItsGroup(t *testing.T) {
	client, err := kgo.NewClient(
		kgo.SeedBrokers(startBrooklet(t, "orders")), kgo.ConsumerGroup("billing"), kgo.ConsumeTopics("orders"))
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()

	if err := client.ProduceSync(ctx, &kgo.Record{Topic: "orders", Value: []byte("tea")}).FirstErr(); err != nil {
		t.Fatal(err)
	}

	fetches := client.PollFetches(ctx)
	if records := fetches.Records(); len(records) != 1 || string(records[0].Value) != "tea" {
		t.Fatalf("got %v (%v), want one order of tea", records, fetches.Err())
	}
}
