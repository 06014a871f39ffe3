package brooklet

import (
	"slices"
	"strings"
)

// Chaos is the seed, and the faults that have hit.
type Chaos struct {
	// Seed is nil while chaos is off.
	Seed       *int64
	Kinds      []string
	Intensity  string
	FaultCount int
	// Faults describes the last 100 for a person.
	Faults []string
}

// A Finding is a bug in a client, such as a duplicate-write, with its evidence and the change that fixes it.
type Finding struct {
	Kind, ClientID string
	// Group and Topic are empty, and Partition is nil, if the finding concerns none.
	Group, Topic  string
	Partition     *int
	Offsets       []int64
	Count         int
	Evidence, Fix string
}

// A ChaosOption configures [Brooklet.StartChaos].
type ChaosOption struct {
	name  string
	value any
}

// WithKinds limits chaos to these kinds of fault, such as "lost-reply".
func WithKinds(kinds ...string) ChaosOption {
	return ChaosOption{"kinds", append([]string{}, kinds...)}
}

// WithIntensity sets how often faults come: "light", "normal" or "heavy".
func WithIntensity(intensity string) ChaosOption {
	return ChaosOption{"intensity", intensity}
}

// StartChaos gives clients the faults of a healthy Kafka, on the seed's schedule. It outlasts a reset.
func (b *Brooklet) StartChaos(seed int64, options ...ChaosOption) {
	b.t.Helper()
	body := fields{"seed": seed}
	for _, option := range options {
		body[option.name] = option.value
	}
	b.post("chaos", body, nil)
}

// StopChaos ends the faults, and keeps the findings.
func (b *Brooklet) StopChaos() {
	b.t.Helper()
	b.delete("chaos")
}

// Chaos returns the seed, and the faults that have hit.
func (b *Brooklet) Chaos() (chaos Chaos) {
	b.t.Helper()
	b.get("chaos", &chaos)
	return chaos
}

// Findings returns the bugs that clients' requests have proved since the last reset. They need no chaos.
func (b *Brooklet) Findings() []Finding {
	b.t.Helper()
	var answer struct{ Findings []Finding }
	b.get("findings", &answer)
	return answer.Findings
}

// Suspicions returns what looks like a bug, but is not proved.
func (b *Brooklet) Suspicions() []Finding {
	b.t.Helper()
	var answer struct{ Suspicions []Finding }
	b.get("findings", &answer)
	return answer.Suspicions
}

// AssertNoFindings ends the test if there are findings, which its report then shows. Suspicions do not count.
func (b *Brooklet) AssertNoFindings() {
	b.t.Helper()
	var kinds []string
	for _, finding := range b.Findings() {
		if !slices.Contains(kinds, finding.Kind) {
			kinds = append(kinds, finding.Kind)
		}
	}
	if len(kinds) > 0 {
		b.t.Fatalf("Brooklet has findings: %s", strings.Join(kinds, ", "))
	}
}
