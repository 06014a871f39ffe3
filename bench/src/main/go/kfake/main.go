// Command kfake runs franz-go's broker as one node with a data folder, for the benchmark's third column.
package main

import (
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"
)

func main() {
	port := flag.Int("port", 9092, "the port on 127.0.0.1")
	folder := flag.String("data-dir", "data", "where the logs are kept")
	sync := flag.Bool("sync", false, "sync each batch before its reply")
	flag.Parse()

	// From version 5 the reply lists the topic's settings, in a way that the Java client cannot read.
	versions := kversion.Tip()
	versions.SetMaxKeyVersion(kmsg.CreateTopics.Int16(), 4)

	options := []kfake.Opt{
		kfake.NumBrokers(1),
		kfake.Ports(*port),
		kfake.DataDir(*folder),
		kfake.MaxVersions(versions),
		kfake.AllowAutoTopicCreation(),
		kfake.DefaultNumPartitions(1),
	}
	if *sync {
		options = append(options, kfake.SyncWrites())
	}
	cluster, err := kfake.NewCluster(options...)
	if err != nil {
		log.Fatal(err)
	}
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, os.Interrupt, syscall.SIGTERM)
	<-stop
	cluster.Close()
}
