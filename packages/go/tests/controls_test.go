package tests

import (
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"brooklet.invalid/brooklet"
)

const day = 24 * time.Hour

var binary = []byte{0xff, 0}

func TestEveryControlInOpenAPIWorksWithOnlyItsPathsAndFields(t *testing.T) {
	t.Parallel()
	kafka := brooklet.Start(t,
		brooklet.WithTopics("orders:2"), brooklet.WithBrokers(3), brooklet.WithSetting("brooklet.http.token", "a/b+c="))
	description := holdToOpenAPI(t, kafka)
	description.assertItFindsMistakes(t)

	for _, test := range []struct {
		name string
		run  func(*testing.T, *brooklet.Brooklet)
	}{
		{"null differs from empty, and bytes stay bytes", testRecords},
		{"a read or a wait is never cut short unasked", testManyRecords},
		{"time passes for retention and for the clock", testTime},
		{"faults are listed and removed", testFaults},
		{"a finding fails the assertion", testFindings},
		{"under chaos, a consumer is killed once and run again", testKillPoint},
		{"a consumer that fails by itself fails the test", testFailedConsumer},
		{"records survive a full disk and a crash", testCrash},
		{"a snapshot is restored by itself, by name or from a file", testSnapshots},
		{"the waits match records, and fail with the report", testWaits},
		{"a name in a path stays a name", testNames},
		{"records go through a schema, and the registry's URL has the login", testSchemas},
		{"simulated brokers give up their partitions, and come back", testBrokers},
	} {
		kafka.Reset()
		t.Run(test.name, func(t *testing.T) { test.run(t, kafka.For(t)) })
	}
	equal(t, description.uncalledControls(), nil)
}

func testRecords(t *testing.T, kafka *brooklet.Brooklet) {
	one, now := 1, time.Now().Truncate(time.Second)
	headers := []brooklet.Header{{Key: "a", Value: binary}, {Key: "a", Value: []byte("b")}, {Key: "c"}}
	written := kafka.WriteRecords("orders",
		brooklet.NewRecord{Key: []byte("é"), Value: binary, Headers: headers, Partition: &one, Timestamp: now},
		brooklet.NewRecord{Key: binary, Value: []byte{}, Partition: &one},
		brooklet.NewRecord{Partition: &one})

	equal(t, written[0], brooklet.Record{
		Topic: "orders", Partition: 1, Timestamp: now, Headers: headers,
		Key: "é", KeyBytes: []byte("é"), Value: "\xff\x00", ValueBytes: binary,
	})
	equal(t, [][]byte{written[1].KeyBytes, written[1].ValueBytes}, [][]byte{binary, {}})
	equal(t, [][]byte{written[2].KeyBytes, written[2].ValueBytes}, [][]byte{nil, nil})
	equal(t, kafka.Read("orders"), written)
	equal(t, kafka.ReadPartition("orders", 1, 1, 1), written[1:2])
}

func testManyRecords(t *testing.T, kafka *brooklet.Brooklet) {
	kafka.WriteRecords("orders", make([]brooklet.NewRecord, 1001)...)
	equal(t, len(kafka.Read("orders")), 1001)
	equal(t, len(kafka.AwaitRecords("orders", 1001)), 1001)

	for range 4 {
		kafka.WriteRecords("orders", make([]brooklet.NewRecord, 25_000)...)
	}
	contains(t, failure(t, func(t testing.TB) { kafka.For(t).Read("orders") }), "too many records for one read")
	contains(t, failure(t, func(t testing.TB) { kafka.For(t).AwaitRecords("orders", 100_001) }), "100001 records found")
	equal(t, len(kafka.AwaitRecords("orders", 100_001, brooklet.WithLimit(2))), 2)
}

func testTime(t *testing.T, kafka *brooklet.Brooklet) {
	kafka.CreateTopic("prices", 1, map[string]string{"cleanup.policy": "compact"})
	kafka.Write("prices", "tea", "1")
	kafka.Write("prices", "tea", "2")
	kafka.Compact("prices")
	equal(t, values(kafka.Read("prices")), "2")

	kafka.Write("orders", "ada", "tea")
	before := kafka.Clock()
	kafka.Advance(6 * day)
	equal(t, values(kafka.Read("orders")), "tea")
	kafka.Advance(2 * day)
	equal(t, len(kafka.Read("orders")), 0)
	equal(t, kafka.Clock().Sub(before).Truncate(day), 8*day)
}

func testFaults(t *testing.T, kafka *brooklet.Brooklet) {
	base := brooklet.Error("NOT_LEADER_OR_FOLLOWER").API("Produce")
	narrow := kafka.Inject(base.Topic("orders").Partition(0).ClientID("shop").Broker(1).Times(2))
	for _, fault := range []brooklet.Fault{base, brooklet.Delay(time.Second), brooklet.Disconnect(), brooklet.LoseReply()} {
		kafka.Inject(fault)
	}
	faults := kafka.Faults()
	contains(t, faults[0].Rule, "shop")
	equal(t, faults[0].Rule == faults[1].Rule, false)
	equal(t, narrow.Hits(), 0)

	narrow.Remove()
	equal(t, kafka.Faults(), faults[1:])
	kafka.ClearFaults()
	equal(t, len(kafka.Faults()), 0)
}

func testCrash(t *testing.T, kafka *brooklet.Brooklet) {
	kafka.Write("orders", "ada", "tea")
	kafka.FillDisk()
	contains(t, failure(t, func(t testing.TB) { kafka.For(t).Write("orders", "ada", "jam") }), "disk")
	kafka.FreeDisk()
	kafka.Crash()
	contains(t, kafka.Report(), "has crashed")
	kafka.Restart()
	equal(t, values(kafka.Read("orders")), "tea")
}

func testSnapshots(t *testing.T, kafka *brooklet.Brooklet) {
	file := filepath.Join(t.TempDir(), "cake.zip")
	kafka.Write("later", "ada", "tea")
	plain := kafka.Snapshot()
	kafka.Write("later", "ada", "jam")
	named := kafka.SnapshotNamed("jam")
	kafka.Write("later", "ada", "cake")
	saved := kafka.SnapshotToFile(file)
	equal(t, kafka.Snapshots(), []brooklet.Snapshot{plain, named, saved})

	kafka.Restore(plain)
	equal(t, values(kafka.Read("later")), "tea")
	kafka.RestoreNamed("jam")
	equal(t, values(kafka.Read("later")), "tea jam")
	kafka.RestoreFile(file)
	equal(t, values(kafka.Read("later")), "tea jam cake")
	kafka.ResetKeepingTopics()
	equal(t, len(kafka.Read("later")), 0)
	kafka.Reset()
	equal(t, kafka.Topics(), map[string]int{"orders": 2})
}

func testWaits(t *testing.T, kafka *brooklet.Brooklet) {
	headers := []brooklet.Header{{Key: "a", Value: []byte("1")}, {Key: "b", Value: []byte("2")}}
	written := kafka.WriteRecords("orders",
		brooklet.NewRecord{Value: []byte("tea"), Headers: headers[1:]},
		brooklet.NewRecord{Value: []byte("tea"), Headers: headers},
		brooklet.NewRecord{Key: binary, Partition: new(int)})
	brief, quiet := brooklet.WithTimeout(time.Millisecond), brooklet.WithQuietPeriod(time.Millisecond)

	equal(t, kafka.AwaitRecord("orders", brooklet.WithHeader("a", "1"), brooklet.WithHeader("b", "2"),
		brooklet.WithValue("tea"), brooklet.WithPartition(0), brooklet.AsJSON()), written[1])
	equal(t, kafka.AwaitRecord("orders", brooklet.WithKey(string(binary)), brooklet.WithTombstone()), written[2])
	equal(t, kafka.AwaitExactly("orders", 2, brooklet.WithValueContaining("te"), quiet), written[:2])
	equal(t, kafka.AwaitQuiet("orders", brooklet.WithStartOffsets(1), quiet), written[1:])
	for _, wait := range []func(testing.TB){
		func(t testing.TB) { kafka.For(t).AwaitRecords("orders", 4, brief) },
		func(t testing.TB) { kafka.For(t).AwaitAssigned("billing", brooklet.WithMembers(2), brief) },
		func(t testing.TB) { kafka.For(t).AwaitCommitted("billing", brief) },
	} {
		contains(t, failure(t, wait), "Brooklet at ")
	}
}

func testNames(t *testing.T, kafka *brooklet.Brooklet) {
	for _, group := range []string{"..", "a/b?c#d %é+"} {
		contains(t, failure(t, func(t testing.TB) { kafka.For(t).Lag(group) }), "group '"+group+"'")
		contains(t, failure(t, func(t testing.TB) { kafka.For(t).ExpireMember(group, "shop") }), "group '"+group+"'")
	}
}

func testSchemas(t *testing.T, kafka *brooklet.Brooklet) {
	id := kafka.RegisterSchema("a/b", "PROTOBUF", `syntax = "proto3"; message Order { string item = 1; }`)
	json := []byte(`{"item":"tea"}`)
	stored := kafka.WriteRecords("orders", brooklet.NewRecord{Key: json, KeySubject: "a/b", Value: json, ValueSubject: "a/b"})

	equal(t, stored[0].ValueBytes[:5], []byte{0, 0, 0, 0, byte(id)})
	equal(t, values(kafka.ReadJSON("orders")), string(json))
	response, err := http.Get(kafka.SchemaRegistryURL + "/subjects")
	equal(t, err, nil)
	defer response.Body.Close()
	equal(t, response.StatusCode, http.StatusOK)
}

func testBrokers(t *testing.T, kafka *brooklet.Brooklet) {
	brokers := kafka.Brokers()
	brokers.MoveCoordinator("billing", 2)
	brokers.MoveTransactionCoordinator("shop", 2)
	brokers.MoveLeader("orders", 1, 3)
	equal(t, brokers.LeaderOf("orders", 1), 3)
	brokers.Restart(3)
	equal(t, brokers.LeaderOf("orders", 1) == 3, false)

	brokers.Stop(1)
	brokers.Crash(2)
	equal(t, brokers.InSyncReplicasOf("orders", 1), []int{3})
	brokers.Isolate(3)
	equal(t, brokers.LeaderOf("orders", 1), -1)
	brokers.Heal(3)
	brokers.Restart(2)
	brokers.Restart(1)
	brokers.RollingRestart()
	equal(t, len(brokers.InSyncReplicasOf("orders", 1)), 3)

	brokers.HoldFollower(1)
	equal(t, brokers.List()[0].Held, true)
	brokers.ReleaseFollower(1)
	equal(t, brokers.List()[0].Held, false)
	contains(t, failure(t, func(t testing.TB) { kafka.For(t).Brokers().LeaderOf("orders", 2) }), "no partition 2")
}
