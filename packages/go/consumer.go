package brooklet

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const killPointLimit = time.Hour

// A RunningConsumer is a consumer that [Brooklet.RunConsumer] runs.
type RunningConsumer struct {
	kills atomic.Int32
	stop  func()
}

// Kills returns how often it has been killed and run again.
func (c *RunningConsumer) Kills() int {
	return int(c.kills.Load())
}

// Stop cancels the consumer's context and waits for it to return. The end of the test calls it too.
func (c *RunningConsumer) Stop() {
	c.stop()
}

// RunConsumer calls run, which consumes as a member of the group until its context is cancelled, in a goroutine. Under
// chaos, the context is cancelled at one of the group's first commits, and run is called again. An error fails the
// test, unless run returns it after its context was cancelled.
func (b *Brooklet) RunConsumer(group string, run func(context.Context) error) *RunningConsumer {
	b.t.Helper()
	var killPoint struct{ Armed bool }
	b.post(path("groups/%s/kill-point", group), nil, &killPoint)
	disarm := request{method: "DELETE", url: b.route(path("groups/%s/kill-point", group))}
	await := request{"POST", b.route("await/kill-point"),
		fields{"group": group, "timeout": isoDuration(killPointLimit)}, killPointLimit}

	consumer, ended := &RunningConsumer{}, make(chan struct{})
	whole, stop := context.WithCancel(context.Background())
	untilKill, kill := context.WithCancel(whole)
	var watcher sync.WaitGroup
	var watchErr error
	if killPoint.Armed {
		watcher.Add(1)
		go func() {
			defer watcher.Done()
			var answer struct{ Reached bool }
			if watchErr = b.send(await, &answer); answer.Reached {
				kill()
			}
		}()
	}
	go func() {
		defer close(ended)
		err := run(untilKill)
		if untilKill.Err() != nil && whole.Err() == nil {
			consumer.kills.Add(1)
			err = run(whole)
		}
		if err != nil && whole.Err() == nil {
			b.t.Errorf("the consumer of group %q failed: %v", group, err)
		}
	}()

	consumer.stop = sync.OnceFunc(func() {
		stop()
		kill()
		if killPoint.Armed {
			_ = b.send(disarm, nil) // If the broker has stopped, so has the wait, and its error tells of that.
		}
		watcher.Wait()
		if watchErr != nil {
			b.t.Errorf("the consumer of group %q was not killed: %v", group, watchErr)
		}
		select {
		case <-ended:
		case <-time.After(stopLimit):
			b.t.Errorf("the consumer of group %q did not return within %v of its context's end", group, stopLimit)
		}
	})
	b.t.Cleanup(consumer.Stop)
	return consumer
}
