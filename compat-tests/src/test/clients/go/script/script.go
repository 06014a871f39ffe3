// Package script follows a script of the client matrix. The Java package io.brooklet.compat.matrix describes the format.
package script

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"time"
)

// Step is one line of a script.
type Step map[string]string

// Verb takes a step, and panics through Check if it cannot.
type Verb func(ctx context.Context, step Step)

// Lacks says why the client has no way to do what a step asks.
type Lacks string

func (l Lacks) Error() string { return string(l) }

// Check ends the step if there is an error.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must is Check for a call with a result.
func Must[T any](result T, err error) T {
	Check(err)
	return result
}

// Follow takes the steps of the script that the last argument names.
func Follow(verbs map[string]Verb) {
	text, err := os.ReadFile(os.Args[len(os.Args)-1])
	if err != nil {
		log.Fatal(err)
	}
	givenUp := map[string]bool{}
	for line := range strings.Lines(string(text)) {
		step := Step{}
		for field := range strings.SplitSeq(strings.TrimSuffix(line, "\n"), "\t") {
			name, value, _ := strings.Cut(field, "=")
			step[name] = value
		}
		if !givenUp[step["feature"]] {
			givenUp[step["feature"]] = !step.take(verbs[step["do"]])
		}
	}
}

func (s Step) take(verb Verb) (done bool) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	defer func() {
		if done {
			return
		}
		failure := recover()
		if err, ok := failure.(error); ok && errors.As(err, new(Lacks)) {
			s.say("lacks", failure)
		} else {
			s.say("failed", failure)
		}
	}()
	if verb == nil {
		panic(Lacks("no such call"))
	}
	verb(ctx, s)
	s.say("done", s["do"])
	return true
}

func (s Step) say(kind string, text any) {
	fmt.Printf("@%s\t%s\t%v\n", s["feature"], kind, text)
}

// Saw reports a result.
func (s Step) Saw(result any) { s.say("saw", result) }

// SawRecord reports a record, whose headers are each name=value.
func (s Step) SawRecord(partition int32, offset int64, key, value []byte, headers []string) {
	s.Saw(fmt.Sprintf("%d|%d|%s|%s|%s", partition, offset, key, value, strings.Join(headers, ",")))
}

// Has tells whether the step has this field.
func (s Step) Has(name string) bool { return s[name] != "" }

// Number reads a field.
func (s Step) Number(name string) int64 { return Must(strconv.ParseInt(s[name], 10, 64)) }

// Values are those of the records to write.
func (s Step) Values() []string { return strings.Split(s["values"], ",") }

// TLS is nil for a listener without it.
func (s Step) TLS() *tls.Config {
	if !s.Has("authority") {
		return nil
	}
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	config.RootCAs.AppendCertsFromPEM(Must(os.ReadFile(s["authority"])))
	if s.Has("certificate") {
		config.Certificates = []tls.Certificate{Must(tls.LoadX509KeyPair(s["certificate"], s["privateKey"]))}
	}
	return config
}

// Version is that of a module in this program.
func Version(path string) string {
	build, _ := debug.ReadBuildInfo()
	for _, module := range build.Deps {
		if module.Path == path {
			if module.Replace != nil {
				module = module.Replace
			}
			return strings.TrimPrefix(module.Version, "v")
		}
	}
	panic(path + " is not in this program")
}
